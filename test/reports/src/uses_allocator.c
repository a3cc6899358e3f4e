#include <stdlib.h>
#include <string.h>

int counters(void);

// Returns the counters, or -1 if a block from calloc was not zero.
int reuse_a_block(size_t size) {
  free(memset(realloc(NULL, size), 0xff, size));
  free(malloc(size));
  unsigned char* const zeros = calloc(size, 1);
  for (size_t i = 0; i < size; ++i) {
    if (((volatile unsigned char*)zeros)[i]) return -1;
  }
  free(zeros);
  return counters();
}
