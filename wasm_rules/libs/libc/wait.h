// A wait for another thread, of which there is none.
#ifndef WASM_RULES_LIBS_LIBC_WAIT_H_
#define WASM_RULES_LIBS_LIBC_WAIT_H_

#include <errno.h>
#include <time.h>

// As clock_nanosleep, in a module that has a clock.
void __pass_time(clockid_t clock, int flags, const struct timespec* time);

// Not inlined, so that the trap's stack names its cause.
__attribute__((noinline, unused)) static _Noreturn void deadlock(void) { __builtin_trap(); }

// Returns an error number. With no time, the wait would never end.
static inline int wait_in_vain(clockid_t clock, int flags, const struct timespec* time) {
  if (!time) deadlock();
  if (time->tv_nsec < 0 || time->tv_nsec > 999999999) return EINVAL;
  __pass_time(clock, flags, time);
  return ETIMEDOUT;
}

#endif
