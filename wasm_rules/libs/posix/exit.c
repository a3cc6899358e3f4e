// musl's own exit knows nothing of C++'s thread_local objects, which are destroyed before anything else.

#include <stdlib.h>

// Each is replaced if the module has the part that needs it.
__attribute__((weak)) void __destroy_thread_locals(void) {}
__attribute__((weak)) void __funcs_on_exit(void) {}
__attribute__((weak)) void __stdio_exit(void) {}

_Noreturn void exit(int code) {
  __destroy_thread_locals();
  __funcs_on_exit();
  __stdio_exit();
  _Exit(code);
}
