#include "wasm_rules/libs/libc/wait.h"

// With no clock, nothing can tell that a wait was short. A file of its own, so that libs:wasi can take its place with one that sleeps.
void __pass_time(clockid_t, int, const struct timespec*) {}
