// Writes bits without a branch: they are staged as native words, and huffman.c later orders and stuffs the bytes in bulk.
#ifndef COMPONENTS_KERNELS_MOZJPEG_BIT_WRITER_H_
#define COMPONENTS_KERNELS_MOZJPEG_BIT_WRITER_H_

#include "components/kernels/mozjpeg/encoder.h"

typedef struct {
  uint64_t recent;
  uint32_t count;  // Of bits since the last drain. Whole words are in the encoder's `staged`, from index 1 on.
} bit_writer;

// Writes the first `count` staged bytes, with a zero after each 0xFF.
void drain_bytes(encoder* e, uint32_t count);

// Pads to a byte with ones, and writes all that is left.
void finish_bits(encoder* e, bit_writer w);

// Takes up to 32 bits. It stores the last whole word, whether or not that is new.
ALWAYS_INLINE void put_bits(encoder* e, bit_writer* w, uint32_t bits, uint32_t length) {
  w->recent = w->recent << length | bits;
  w->count += length;
  e->staged[w->count / 32] = (uint32_t)(w->recent >> w->count % 32);
}

// Call this between blocks: kSpareWords hold any block, and the corrections that a refinement has put off.
ALWAYS_INLINE void make_room(encoder* e, bit_writer* w) {
  if (w->count < 32 * kStagedWords) return;
  drain_bytes(e, w->count / 32 * 4);
  w->count %= 32;
}

// The bits that follow a symbol, which are inverted for a negative value.
static inline uint32_t value_bits(uint32_t magnitude, bool negative) { return magnitude ^ (negative ? (1u << size_of(magnitude)) - 1 : 0); }

// Where a scan's symbols go: into `counts` while its table is being made, and else out through `codes`.
typedef struct {
  symbol_counts counts;
  c_derived_tbl codes;
} alphabet;

ALWAYS_INLINE void put_symbol(encoder* e, bit_writer* w, alphabet* a, bool counting, uint32_t symbol, uint32_t bits, uint32_t length) {
  if (counting) {
    ++a->counts[symbol];
  } else {
    put_bits(e, w, a->codes.ehufco[symbol] << length | bits, a->codes.ehufsi[symbol] + length);
  }
}

ALWAYS_INLINE void put_dc(encoder* e, bit_writer* w, alphabet* a, bool counting, int32_t difference) {
  const uint32_t magnitude = abs(difference), size = size_of(magnitude);
  put_symbol(e, w, a, counting, size, value_bits(magnitude, difference < 0), size);
}

#endif
