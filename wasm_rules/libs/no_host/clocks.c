// There is no clock. A result is cleared, for the many callers that do not look for an error.

#include <sys/time.h>
#include <sys/times.h>
#include <time.h>

#include "wasm_rules/libs/libc/fail.h"

int __clock_gettime(clockid_t, struct timespec* now) { return *now = (struct timespec){}, fail(EINVAL); }
int clock_gettime(clockid_t clock, struct timespec* now) { return __clock_gettime(clock, now); }
int clock_getres(clockid_t, struct timespec*) { return fail(EINVAL); }
clock_t clock(void) { return -1; }
clock_t times(struct tms* used) { return *used = (struct tms){}, fail(ENOSYS); }

int gettimeofday(struct timeval* now, void*) {
  if (now) *now = (struct timeval){};
  return fail(ENOSYS);
}

time_t time(time_t* now) {
  if (now) *now = -1;
  return fail(ENOSYS);
}

int __clock_nanosleep(clockid_t, int, const struct timespec*, struct timespec*) { return ENOTSUP; }
int clock_nanosleep(clockid_t, int, const struct timespec*, struct timespec*) { return ENOTSUP; }
