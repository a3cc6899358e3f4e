// Linked only if `main` takes arguments, since otherwise the program defines __main_void itself.

#include "wasm_rules/libs/wasi/wasi.h"

int __main_argc_argv(int count, char** arguments);

__attribute__((weak)) int __main_void(void) {
  __wasi_size_t count;
  char** const arguments = read_strings(__wasi_args_sizes_get, __wasi_args_get, &count);
  return __main_argc_argv((int)count, arguments);
}
