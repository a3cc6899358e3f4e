#include <stddef.h>

extern int own_memcmp_calls;

int getpid(void) { return 77; }

int memcmp(const void* a, const void* b, size_t size) {
  (void)a, (void)b, (void)size;
  return !++own_memcmp_calls;
}
