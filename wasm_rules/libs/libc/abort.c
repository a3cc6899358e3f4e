#include <stdlib.h>

// signals.c has the real one. Without that file there is no handler.
weak void __raise_sigabrt(void) {}

// With no host to tell, a fatal error is a trap.
_Noreturn void abort(void) {
  __raise_sigabrt();
  __builtin_trap();
}
