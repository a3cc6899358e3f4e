// Hands the host what WASI shows.

#include <stdint.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int64_t key(void) {
  int64_t value = 0;
  return getentropy(&value, sizeof value) ? 0 : value;
}

int64_t now(void) { return time(NULL); }

static int64_t steady_milliseconds(void) {
  struct timespec moment;
  clock_gettime(CLOCK_MONOTONIC, &moment);
  return moment.tv_sec * 1000 + moment.tv_nsec / 1000000;
}

// Returns how long it took, by the module's own clock.
int64_t nap(int64_t milliseconds) {
  const int64_t start = steady_milliseconds();
  nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
  return steady_milliseconds() - start;
}

int first_byte_of_note(void) {
  FILE* const file = fopen("note", "r");
  return file ? fgetc(file) : 0;
}
