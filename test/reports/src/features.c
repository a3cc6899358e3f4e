// Code for which each WebAssembly feature has an instruction.

#include <stdint.h>

typedef struct {
  int32_t values[1000];
} large;

static large from, to;

__attribute__((noinline)) void copy_large(large* a, const large* b) { *a = *b; }

static int32_t widen(int32_t value) { return (int8_t)value; }
static int32_t (*volatile indirect)(int32_t) = widen;

int32_t every_feature(int32_t value, float factor) {
  for (int i = 0; i < 1000; ++i) from.values[i] = value + i;
  copy_large(&to, &from);
  const large zeros = {{0}};
  copy_large(&from, &zeros);
  return indirect(to.values[999] + from.values[999]) + (int32_t)(factor * 2);
}
