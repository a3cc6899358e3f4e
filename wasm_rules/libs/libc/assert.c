#include <assert.h>

// A file of its own, so that libs:wasi can take its place with one that prints.
_Noreturn void __assert_fail(const char* expression, const char* file, int line, const char* function) {
  (void)expression, (void)file, (void)line, (void)function;
  __builtin_trap();
}
