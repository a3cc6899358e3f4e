// Seeded input for the tests of kernels.
#ifndef COMPONENTS_KERNELS_SEEDED_H_
#define COMPONENTS_KERNELS_SEEDED_H_

#include <stdint.h>

static inline uint32_t random_word(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 32);
}

static inline uint32_t random_below(uint32_t limit) { return (uint32_t)((uint64_t)random_word() * limit >> 32); }

// By the round: any bytes, only 0 and 255, or only 255.
static inline void random_bytes(uint8_t* bytes, uint32_t count, uint32_t round) {
  for (uint32_t i = 0; i < count; ++i) bytes[i] = (uint8_t)(round % 4 < 2 ? random_word() : round % 4 == 2 ? -random_below(2) : 255);
}

#endif
