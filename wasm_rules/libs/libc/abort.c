#include <stdlib.h>

// With no host to tell, a fatal error is a trap.
_Noreturn void abort(void) { __builtin_trap(); }
