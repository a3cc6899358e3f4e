#include "wasm_rules/libs/bump/bump.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
  if (!(condition)) return __LINE__

// Returns the line of the first check that fails, or 0.
int first_fault(void) {
  char* const first = malloc(3);
  memset(first, 7, 3);
  CHECK(realloc(first, 100) == first);
  char* const aligned = aligned_alloc(4096, 1);
  CHECK((uintptr_t)aligned % 4096 == 0 && aligned >= first + 100);
  char* const moved = realloc(first, 101);
  CHECK(moved > aligned && (uintptr_t)moved % 16 == 0 && moved[2] == 7);
  CHECK(malloc(0) != malloc(0));
  CHECK(!malloc(1 << 20) && !malloc(SIZE_MAX) && !calloc(1 << 16, 1 << 16) && !aligned_alloc(1u << 31, 1) && !realloc(moved, SIZE_MAX));
  CHECK(errno == ENOMEM && !memalign((uintptr_t)first + 1, 3) && errno == EINVAL);
  bump_reset();
  CHECK(calloc(3, 1) == first && !first[2]);
  return 0;
}
