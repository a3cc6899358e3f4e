#include <stdlib.h>

void __wasm_call_ctors(void);
int __main_void(void);  // clang's name for `int main(void)`.

void _start(void) {
  __wasm_call_ctors();
  exit(__main_void());
}
