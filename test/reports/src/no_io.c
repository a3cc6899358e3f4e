#undef NDEBUG
#include <assert.h>
#include <stdio.h>

int digits(int value) {
  assert(value >= 0);
  return snprintf(NULL, 0, "%d", value);
}
