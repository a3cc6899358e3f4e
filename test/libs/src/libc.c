// Each export uses a part of the system libraries on values that the compiler cannot know.

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

static char text[256];

// The optimizer turns this into ldexp or exp2, after the linker has chosen its files.
// Reported in emscripten-core/emscripten#16836.
double power_of_two(int exponent) { return pow(2, exponent); }

int64_t high_product(int64_t a, int64_t b) { return (int64_t)((__int128)a * b >> 64); }

double long_third(double x) { return (double)((long double)x / 3 * 6); }

// And this into stpcpy or strlen.
__attribute__((noinline)) static int copy_with(const char* format, const char* from) { return sprintf(text + 128, format, from); }

int format_and_parse(int value) {
  assert(value >= 0);
  snprintf(text, 128, "%" PRIdPTR ".%s", (intptr_t)value, "25");
  return copy_with("%s", text) * 1000 + (int)(strtod(text + 128, NULL) * 4);
}

int overflow_sets_errno(int digits) {
  memset(text, '9', (size_t)digits);
  text[digits] = 0;
  errno = 0;
  char* end;
  return strtol(text, NULL, 10) == INT32_MAX && errno == ERANGE && !strtol("0x", &end, digits + 4) && *end == 'x';
}

int wide_length(int character) { return wctomb(text, character); }

// Returns how many bytes differ from what the C standard asks for.
int move_errors(int size) {
  int errors = 0;
  for (int to = 0; to < 20; ++to) {
    for (int i = 0; i < 256; ++i) text[i] = (char)i;
    memmove(text + to, text + 10, (size_t)size);
    memcpy(text + 128, text + to, (size_t)size);
    errors += memcmp(text + 128, text + to, (size_t)size) != 0;
    text[128 + size - 1] = -1;
    errors += memcmp(text + 128, text + to, (size_t)size) <= 0;
    memset(text + 128, 7, (size_t)size);
    for (int i = 0; i < size; ++i) errors += text[to + i] != 10 + i || text[128 + i] != 7;
    errors += text[128 + size] != (char)(128 + size);
  }
  return errors;
}

static int compare(const void* a, const void* b) { return *(const char*)a - *(const char*)b; }

int smallest_letter(int count) {
  strcpy(text, "wasm");
  qsort(text, (size_t)count, 1, compare);
  return text[0];
}

int weekday_in_days(int days) {
  struct tm time = {.tm_year = 100, .tm_mday = 1 + days};
  const time_t seconds = mktime(&time);
  return strftime(text, sizeof text, "%F %Z", localtime(&seconds)) && !strcmp(text, "2000-02-29 UTC") ? time.tm_wday : -1;
}
