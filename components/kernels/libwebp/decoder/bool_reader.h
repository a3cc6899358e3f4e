// VP8's arithmetic decoder, with its state in registers. The unread bits are at the top of a word, so
// a decision is one compare, and the test for more input comes once in four decisions.
#ifndef COMPONENTS_KERNELS_LIBWEBP_DECODER_BOOL_READER_H_
#define COMPONENTS_KERNELS_LIBWEBP_DECODER_BOOL_READER_H_

#include <stdbool.h>
#include <stdint.h>

#include "components/kernels/simd128.h"

typedef struct {
  uint64_t bits;
  uint32_t count, range;
  const uint8_t *next, *last_word;  // Once `next` is more than a word past the last, the bits are false.
} bool_reader;

// Makes ready for four decisions.
ALWAYS_INLINE void top_up(bool_reader* r) {
  if (r->count >= 32) return;
  uint32_t word;
  __builtin_memcpy(&word, r->next < r->last_word ? r->next : r->last_word, sizeof word);
  r->bits |= (uint64_t)__builtin_bswap32(word) << (32 - r->count);
  r->count += 32;
  r->next += sizeof word;
}

ALWAYS_INLINE void narrow(bool_reader* r, uint32_t range, uint64_t passed) {
  const uint32_t shift = (uint32_t)__builtin_clz(range) - 24;
  r->range = range << shift;
  r->bits = (r->bits - passed) << shift;
  r->count -= shift;
}

ALWAYS_INLINE uint32_t split_at(const bool_reader* r, uint32_t probability) { return 1 + ((r->range - 1) * probability >> 8); }

// For a decision that the caller branches on.
ALWAYS_INLINE bool decide(bool_reader* r, uint32_t probability) {
  const uint32_t split = split_at(r, probability);
  if (r->bits < (uint64_t)split << 56) return narrow(r, split, 0), false;
  return narrow(r, r->range - split, (uint64_t)split << 56), true;
}

// For one that is only a bit of a number. It has no branch to mispredict.
ALWAYS_INLINE uint32_t read_bit(bool_reader* r, uint32_t probability) {
  const uint32_t split = split_at(r, probability), bit = r->bits >> 56 >= split;
  narrow(r, split + ((r->range - 2 * split) & -bit), (uint64_t)(split & -bit) << 56);
  return bit;
}

// Returns all ones for a minus. At even odds, the range always loses one bit.
ALWAYS_INLINE uint32_t read_sign(bool_reader* r) {
  const uint32_t split = (r->range + 1) / 2, minus = (uint32_t)((int32_t)(split - 1 - (uint32_t)(r->bits >> 56)) >> 31);
  r->range = (r->range + 1 + minus) & ~1u;
  r->bits = (r->bits - ((uint64_t)(split & minus) << 56)) << 1;
  --r->count;
  return minus;
}

#endif
