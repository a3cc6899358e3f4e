// Linked only if the program reads its environment.

#include "wasm_rules/libs/wasi/wasi.h"

char** __environ;
extern char** environ __attribute__((weak, alias("__environ")));

// Before the program's own constructors, which may call getenv.
__attribute__((constructor(101))) static void read_environment(void) {
  __wasi_size_t count;
  __environ = read_strings(__wasi_environ_sizes_get, __wasi_environ_get, &count);
}
