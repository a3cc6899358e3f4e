// Reads a stream whose first bit is a byte's lowest, as Deflate's and lossless WebP's are. A refill has no branch.
#ifndef COMPONENTS_KERNELS_LOW_BITS_FIRST_H_
#define COMPONENTS_KERNELS_LOW_BITS_FIRST_H_

#include <stdint.h>

typedef struct {
  uint64_t bits;  // Those above `count` are zeros or the stream's own.
  uint32_t count;
  const uint8_t* next;
} bit_source;

// Leaves at least 56 bits. It reads 8 bytes at `next`, and takes up to 7.
static inline void refill_bits(bit_source* source) {
  uint64_t more;
  __builtin_memcpy(&more, source->next, sizeof more);
  source->bits |= more << source->count;
  source->next += (63 - source->count) >> 3;
  source->count |= 56;
}

static inline uint32_t peek_bits(const bit_source* source, uint32_t count) { return (uint32_t)source->bits & ((1u << count) - 1); }

static inline void drop_bits(bit_source* source, uint32_t count) {
  source->bits >>= count;
  source->count -= count;
}

static inline uint32_t take_bits(bit_source* source, uint32_t count) {
  const uint32_t value = peek_bits(source, count);
  drop_bits(source, count);
  return value;
}

#endif
