// Arguments, the environment, clocks, entropy and exit.

#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "wasm_rules/native/wasi/folders.h"
#include "wasm_rules/native/wasi/guest.h"

static char** arguments;

void wasm_native_start_wasi(char** argv) {
  arguments = argv;
  open_folders();
}

static uint32_t measure_strings(wasm_native_instance* self, char** strings, uint32_t count_result, uint32_t size_result) {
  uint32_t count = 0, size = 0;
  while (strings[count]) size += (uint32_t)strlen(strings[count++]) + 1;
  GUEST_STORE(self, count_result, uint32_t, count);
  GUEST_STORE(self, size_result, uint32_t, size);
  return 0;
}

static uint32_t copy_strings(wasm_native_instance* self, char** strings, uint32_t pointers, uint32_t text) {
  for (; *strings; ++strings, pointers += 4) {
    const uint32_t size = (uint32_t)strlen(*strings) + 1;
    GUEST_STORE(self, pointers, uint32_t, text);
    memcpy(guest_bytes(self, text, size), *strings, size);
    text += size;
  }
  return 0;
}

uint32_t wasi_args_sizes_get(wasm_native_instance* self, uint32_t count, uint32_t size) { return measure_strings(self, arguments, count, size); }
uint32_t wasi_args_get(wasm_native_instance* self, uint32_t pointers, uint32_t text) { return copy_strings(self, arguments, pointers, text); }
uint32_t wasi_environ_sizes_get(wasm_native_instance* self, uint32_t count, uint32_t size) { return measure_strings(self, environ, count, size); }
uint32_t wasi_environ_get(wasm_native_instance* self, uint32_t pointers, uint32_t text) { return copy_strings(self, environ, pointers, text); }

// WASI's four clocks have Linux's numbers.
static bool is_clock(uint32_t clock) { return clock <= CLOCK_THREAD_CPUTIME_ID; }

static uint32_t ask_clock(wasm_native_instance* self, int (*ask)(clockid_t, struct timespec*), uint32_t clock, uint32_t result) {
  struct timespec time;
  if (!is_clock(clock) || ask((clockid_t)clock, &time)) return guest_error(EINVAL);
  GUEST_STORE(self, result, uint64_t, guest_time(time));
  return 0;
}

uint32_t wasi_clock_res_get(wasm_native_instance* self, uint32_t clock, uint32_t result) { return ask_clock(self, clock_getres, clock, result); }

uint32_t wasi_clock_time_get(wasm_native_instance* self, uint32_t clock, int64_t precision, uint32_t result) {
  (void)precision;
  return ask_clock(self, clock_gettime, clock, result);
}

// Only a sleep: one subscription, to a clock.
uint32_t wasi_poll_oneoff(wasm_native_instance* self, uint32_t subscriptions, uint32_t events, uint32_t count, uint32_t result) {
  struct {
    uint64_t user_data;
    uint8_t type;
    _Alignas(8) uint32_t clock;
    uint64_t timeout, precision;
    uint16_t absolute;
  } alarm;
  typedef struct {
    uint64_t user_data, error_and_type, unused[2];
  } event;
  if (count != 1) return guest_error(ENOTSUP);
  GUEST_LOAD(self, subscriptions, alarm);
  if (alarm.type || !is_clock(alarm.clock)) return guest_error(ENOTSUP);
  const struct timespec time = {(time_t)(alarm.timeout / 1000000000), (long)(alarm.timeout % 1000000000)};
  const int error = clock_nanosleep((clockid_t)alarm.clock, alarm.absolute ? TIMER_ABSTIME : 0, &time, NULL);
  GUEST_STORE(self, events, event, .user_data = alarm.user_data, .error_and_type = error ? guest_error(error) : 0);
  GUEST_STORE(self, result, uint32_t, 1);
  return 0;
}

void wasi_proc_exit(wasm_native_instance* self, uint32_t code) {
  (void)self;
  exit((int)code);
}

uint32_t wasi_random_get(wasm_native_instance* self, uint32_t buffer, uint32_t size) {
  uint8_t* const bytes = guest_bytes(self, buffer, size);
  for (uint32_t done = 0; done < size;) {
    const long count = syscall(SYS_getrandom, bytes + done, (size_t)(size - done), 0);
    if (count < 0) return guest_error(errno);
    done += (uint32_t)count;
  }
  return 0;
}
