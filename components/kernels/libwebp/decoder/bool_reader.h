// VP8's arithmetic decoder, with its state in registers. The unread bits are at the top of a word, so
// a decision is one compare, and the test for more input comes once in four decisions.
#ifndef COMPONENTS_KERNELS_LIBWEBP_DECODER_BOOL_READER_H_
#define COMPONENTS_KERNELS_LIBWEBP_DECODER_BOOL_READER_H_

#include <stdbool.h>
#include <stdint.h>

#include "components/kernels/simd128.h"
#include "src/utils/bit_reader_utils.h"

// The part that belongs in registers.
typedef struct {
  uint64_t bits;          // A one follows the last of them, which spares a count.
  uint32_t range, shift;  // The range is still to be shifted, so that the next product need not wait for that.
} bool_reader;

typedef struct {
  bool_reader reader;
  const uint8_t *next, *last_word;  // The bits past the last word are false.
} partition;

// The partition must come after a header of 4 bytes or more, and its first byte may not be 255.
static inline partition take_over(const VP8BitReader* from) {
  const uint32_t held = from->eof ? 0 : (uint32_t)(from->bits + 8);
  return (partition){{((uint64_t)from->value << 1 | 1) << (63 - held), from->range + 1, 0}, from->buf, from->buf_end - 4};
}

// Whether a decision has needed bits past the partition's end.
static inline bool has_run_out(const partition* p) {
  const int64_t held = 63 - __builtin_ctzll(p->reader.bits) + (int)p->reader.shift;
  return held + 8 * (int64_t)(p->last_word + 4 - p->next) < 8;
}

// Makes ready for four decisions.
ALWAYS_INLINE void top_up(bool_reader* r, partition* from) {
  if (__builtin_expect((uint32_t)r->bits != 0, 1)) return;
  const uint8_t* const next = from->next;
  const uint32_t beyond = next > from->last_word ? (uint32_t)(next - from->last_word) : 0;
  uint32_t word;
  __builtin_memcpy(&word, next - beyond, sizeof word);
  from->next = next + sizeof word;
  const uint64_t more = (uint64_t)(__builtin_bswap32(word) << 8 * beyond % 32) << 1 | 1;
  r->bits = (r->bits & (r->bits - 1)) | more << (__builtin_ctzll(r->bits) - 32);
}

ALWAYS_INLINE void narrow(bool_reader* r, uint32_t range, uint64_t passed) {
  r->range = range;
  r->shift = (uint32_t)__builtin_clz(range) - 24;
  r->bits = (r->bits - passed) << r->shift;
}

ALWAYS_INLINE uint32_t split_at(const bool_reader* r, uint32_t probability) {
  return ((WITHOUT_ORIGIN(r->range * probability) << r->shift) + WITHOUT_ORIGIN(256 - probability)) >> 8;
}

// For a decision that the caller branches on.
ALWAYS_INLINE bool decide(bool_reader* r, uint32_t probability) {
  const uint32_t split = split_at(r, probability);
  if ((uint32_t)(r->bits >> 56) < split) return narrow(r, split, 0), false;
  return narrow(r, (r->range << r->shift) - split, (uint64_t)split << 56), true;
}

// For one that is only a bit of a number. It has no branch to mispredict.
ALWAYS_INLINE uint32_t read_bit(bool_reader* r, uint32_t probability) {
  const uint32_t split = split_at(r, probability), bit = r->bits >> 56 >= split;
  narrow(r, split + (((r->range << r->shift) - 2 * split) & -bit), (uint64_t)(split & -bit) << 56);
  return bit;
}

// Returns all ones for a minus. At even odds, the range always loses one bit.
ALWAYS_INLINE uint32_t read_sign(bool_reader* r) {
  const uint32_t range = r->range << r->shift, split = (range + 1) / 2, minus = (uint32_t)((int32_t)(split - 1 - (uint32_t)(r->bits >> 56)) >> 31);
  r->range = (range + 1 + minus) / 2;
  r->shift = 1;
  r->bits = (r->bits - ((uint64_t)(split & minus) << 56)) << 1;
  return minus;
}

#endif
