// Sleep, elapsed time and entropy.

#include <errno.h>
#include <sys/random.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#include "wasm_rules/libs/wasi/wasi.h"

int __clock_nanosleep(clockid_t id, int flags, const struct timespec* time, struct timespec* left) {
  (void)left;  // WASI has no signal that could cut a sleep short.
  if (time->tv_sec < 0 || time->tv_nsec < 0 || time->tv_nsec > 999999999) return EINVAL;
  const __wasi_subscription_t alarm = {
      .type = __WASI_EVENTTYPE_CLOCK,
      .u.clock = {.id = id,
                  .timeout = (uint64_t)time->tv_sec * 1000000000 + time->tv_nsec,
                  .flags = flags & TIMER_ABSTIME ? __WASI_SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME : 0},
  };
  __wasi_event_t event;
  __wasi_size_t count;
  const __wasi_errno_t error = __wasi_poll_oneoff(&alarm, &event, 1, &count);
  return error ? error : event.error;
}

int clock_nanosleep(clockid_t, int, const struct timespec*, struct timespec*) __attribute__((alias("__clock_nanosleep")));

// Hosts need not have a processor-time clock, and a module's one thread seldom waits.
clock_t clock(void) {
  static __wasi_timestamp_t first;
  __wasi_timestamp_t now;
  if (__wasi_clock_time_get(__WASI_CLOCKID_MONOTONIC, 1000, &now)) return -1;
  if (!first) first = now;
  const uint64_t ticks = (now - first) / (1000000000 / CLOCKS_PER_SEC);
  return ticks > INT32_MAX ? -1 : (clock_t)ticks;
}

clock_t times(struct tms* used) {
  const clock_t elapsed = clock();
  *used = (struct tms){.tms_utime = elapsed < 0 ? -1 : elapsed / (CLOCKS_PER_SEC / sysconf(_SC_CLK_TCK))};
  return used->tms_utime;
}

int getentropy(void* buffer, size_t size) {
  const __wasi_errno_t error = __wasi_random_get(buffer, size);
  return error ? errno = error, -1 : 0;
}

ssize_t getrandom(void* buffer, size_t size, unsigned) { return getentropy(buffer, size) ? -1 : (ssize_t)size; }
