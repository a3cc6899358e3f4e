// No clock can be set, and none can interrupt the module.

#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "wasm_rules/libs/libc/fail.h"

int clock_settime(clockid_t, const struct timespec*) { return fail(EPERM); }
int settimeofday(const struct timeval*, const struct timezone*) { return fail(EPERM); }
int adjtime(const struct timeval*, struct timeval*) { return fail(EPERM); }
int stime(const time_t*) { return fail(EPERM); }
int clock_getcpuclockid(pid_t, clockid_t*) { return EPERM; }

int timer_create(clockid_t, struct sigevent*, timer_t*) { return fail(ENOTSUP); }
int timer_delete(timer_t) { return fail(EINVAL); }
int timer_getoverrun(timer_t) { return fail(EINVAL); }
int timer_gettime(timer_t, struct itimerspec*) { return fail(EINVAL); }
int timer_settime(timer_t, int, const struct itimerspec*, struct itimerspec*) { return fail(EINVAL); }
int getitimer(int, struct itimerval*) { return fail(EINVAL); }
int setitimer(int, const struct itimerval*, struct itimerval*) { return fail(EINVAL); }

// It has no way to fail, so it can only cancel.
unsigned alarm(unsigned seconds) {
  if (seconds) __builtin_trap();
  return 0;
}

unsigned ualarm(unsigned microseconds, unsigned) { return alarm(microseconds); }
