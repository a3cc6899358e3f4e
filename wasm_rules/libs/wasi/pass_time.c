// This archive comes before that of libs:c, whose version returns at once.

#include "wasm_rules/libs/libc/wait.h"

// wazero sleeps only for a length of time, and not until a moment.
void __pass_time(clockid_t clock, int flags, const struct timespec* time) {
  struct timespec now = {};
  if (flags & TIMER_ABSTIME) clock_gettime(clock, &now);
  const bool borrows = time->tv_nsec < now.tv_nsec;
  const struct timespec left = {time->tv_sec - now.tv_sec - borrows, time->tv_nsec - now.tv_nsec + (borrows ? 1000000000 : 0)};
  if (left.tv_sec >= 0) clock_nanosleep(CLOCK_MONOTONIC, 0, &left, NULL);
}
