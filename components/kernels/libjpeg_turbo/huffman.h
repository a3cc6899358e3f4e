// Huffman decoding in which one look-up and one rotation take a symbol together with the value bits after it.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_HUFFMAN_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_HUFFMAN_H_

#include "components/kernels/libjpeg_turbo/bit_stream.h"

// The mask of the value bits << 16 | the advance << 8 | the length with the value bits.
typedef uint32_t entry;

// An advance is the run + 1 for a coefficient, and otherwise one of these, which are past any position.
enum { kEndOfBand = 128, kSixteenZeros = 129, kUnlisted = 130 };

enum { kLookahead = 10, kSymbolsPerPeek = 3, kLongestListed = kPeekedBits / kSymbolsPerPeek };

typedef enum { kDc, kSequentialAc, kFirstAc, kRefiningAc } table_kind;

typedef struct {
  entry listed[1 << kLookahead];
  entry by_code[256];
  uint32_t ceilings[18];  // By length: the first 16 bits that are past its codes.
  int32_t offsets[17];    // By length: from a code to its index in by_code.
} huffman_table;

// Upstream has checked the table.
void build_table(j_decompress_ptr jpeg, table_kind kind, int number, huffman_table* table);

static inline uint32_t length_of(entry e) { return e & 255; }
static inline uint32_t advance_of(entry e) { return e >> 8 & 255; }
static inline uint32_t mask_of(entry e) { return e >> 16; }

// Moves the entry's bits from the top to the bottom.
static inline uint64_t rotate(uint64_t bits, entry e) { return bits << (uint64_t)e % 64 | bits >> -(uint64_t)e % 64; }

// The value bits stand for themselves if the highest is set, and else for that less the mask.
static inline int32_t value_of(uint64_t rotated, entry e) {
  const uint32_t mask = mask_of(e), raw = (uint32_t)rotated & mask;
  const int32_t if_negative = (int32_t)(raw - mask);
  return if_negative + (int32_t)raw < 0 ? if_negative : (int32_t)raw;
}

ALWAYS_INLINE entry look_up(const huffman_table* table, uint64_t bits) { return table->listed[bits >> (64 - kLookahead)]; }

// A bad code marks the stream, and ends the band.
ALWAYS_INLINE entry search(const huffman_table* table, bit_stream* s, uint64_t bits) {
  const uint32_t top = (uint32_t)(bits >> 48);
  uint32_t length = top < table->ceilings[kLookahead] ? 1 : kLookahead + 1;
  while (top >= table->ceilings[length]) ++length;
  const entry e = length <= 16 ? table->by_code[(int32_t)(top >> (16 - length)) + table->offsets[length]] : 0;
  if (!e) s->damaged = true;
  return e ? e : kEndOfBand << 8;
}

// Needs 31 of the stream's bits.
ALWAYS_INLINE entry decode(const huffman_table* table, bit_stream* s, uint64_t bits) {
  const entry e = look_up(table, bits);
  return __builtin_expect(advance_of(e) == kUnlisted, 0) ? search(table, s, bits) : e;
}

ALWAYS_INLINE int32_t read_dc_difference(const huffman_table* table, bit_stream* s, uint32_t* position) {
  const uint64_t bits = peek(s, *position);
  const entry e = decode(table, s, bits);
  *position -= length_of(e);
  return value_of(rotate(bits, e), e);
}

// How many more blocks an end-of-band symbol ends.
static inline uint32_t end_run_of(uint64_t rotated, entry e) { return mask_of(e) + ((uint32_t)rotated & mask_of(e)); }

typedef struct {
  uint32_t reached;  // The last zigzag position read.
  uint32_t end_run;
  uint64_t nonzero;  // By zigzag position.
} band_state;

// Reads coefficients after `state.reached` and up to `last`, times `scale`, into block[order[position]].
// As upstream does, it lets a damaged run pass `last`.
ALWAYS_INLINE band_state read_band(const huffman_table* table, bit_stream* s, uint32_t* position, band_state state, uint32_t last,
                                   int32_t scale, const uint8_t* order, int16_t* block) {
  for (;;) {
    uint64_t bits = peek(s, *position);
    entry e;
    UNROLLED for (int i = 0; i < kSymbolsPerPeek; ++i) {
      e = look_up(table, bits);
      if (state.reached + advance_of(e) >= last) goto unusual;
      state.reached += advance_of(e);
      *position -= length_of(e);
      bits = rotate(bits, e);
      block[order[state.reached]] = (int16_t)(value_of(bits, e) * scale);
      state.nonzero |= UINT64_C(1) << state.reached;
    }
    continue;

  unusual:
    if (__builtin_expect(advance_of(e) == kUnlisted, 0)) e = search(table, s, bits = peek(s, *position));
    *position -= length_of(e);
    bits = rotate(bits, e);
    if (advance_of(e) == kEndOfBand) {
      state.end_run = end_run_of(bits, e);
      return state;
    }
    state.reached = MIN(state.reached + (advance_of(e) == kSixteenZeros ? 16 : advance_of(e)), kLast);
    if (advance_of(e) != kSixteenZeros) {
      const int16_t value = block[order[state.reached]] = (int16_t)(value_of(bits, e) * scale);
      state.nonzero = (state.nonzero & ~(UINT64_C(1) << state.reached)) | (uint64_t)(value != 0) << state.reached;
    }
    if (state.reached >= last) return state;
  }
}

#endif
