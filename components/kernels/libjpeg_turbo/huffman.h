// Huffman decoding in which one look-up and one rotation take a symbol together with the value bits after it.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_HUFFMAN_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_HUFFMAN_H_

#include "components/kernels/libjpeg_turbo/bit_stream.h"

// The mask of the value bits << 16 | the advance << 8 | the length with the value bits.
typedef uint32_t entry;

// An advance is the run + 1 for a coefficient, and otherwise one of these, which are past any position. But sixteen zeros
// count as a coefficient of zero, except in a first AC scan, where that could overwrite what an earlier scan gave.
enum { kEndOfBand = 128, kSixteenZeros = 129, kUnlisted = 130 };

enum { kLookahead = 10, kSymbolsPerPeek = 3, kLongestListed = kPeekedBits / kSymbolsPerPeek };

typedef enum { kDc, kSequentialAc, kFirstAc, kRefiningAc } table_kind;

typedef struct {
  entry listed[1 << kLookahead];
  entry by_code[256];
  uint16_t ceilings[16];  // By length less 1: the first 16 bits that are past its codes.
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
static inline int32_t value_under(uint64_t rotated, uint32_t mask) {
  const uint32_t raw = (uint32_t)rotated & mask;
  const int32_t if_negative = (int32_t)(raw - mask);
  return if_negative + (int32_t)raw < 0 ? if_negative : (int32_t)raw;
}

static inline int32_t value_of(uint64_t rotated, entry e) { return value_under(rotated, mask_of(e)); }

ALWAYS_INLINE entry look_up(const huffman_table* table, uint64_t bits) { return table->listed[bits >> (64 - kLookahead)]; }

// A bad code marks the stream, and ends the band.
ALWAYS_INLINE entry search(const huffman_table* table, bit_stream* s, uint64_t bits) {
  const uint32_t top = (uint32_t)(bits >> 48);
  // Counting has no branch to guess wrong.
  const v128_t tops = wasm_u16x8_splat((uint16_t)top);
  const v128_t passed = wasm_i8x16_narrow_i16x8(wasm_u16x8_ge(tops, wasm_v128_load(table->ceilings)), wasm_u16x8_ge(tops, wasm_v128_load(table->ceilings + 8)));
  const uint32_t length = 1 + (uint32_t)__builtin_popcount(wasm_i8x16_bitmask(passed));
  const entry e = length <= 16 ? table->by_code[(int32_t)(top >> (16 - length)) + table->offsets[length]] : 0;
  if (!e) s->damaged = true;
  return e ? e : kEndOfBand << 8;
}

// A place in a stream. The next look-up can use `bits` without waiting for a peek.
typedef struct {
  uint32_t position;
  uint64_t bits;  // At least the top kLookahead are the stream's. The last value's are at the bottom.
} cursor;

ALWAYS_INLINE entry take_symbol(const huffman_table* table, bit_stream* s, cursor* at) {
  const uint64_t bits = peek(s, at->position);
  entry e = look_up(table, at->bits);
  if (__builtin_expect(advance_of(e) == kUnlisted, 0)) e = search(table, s, bits);
  *at = (cursor){at->position - length_of(e), rotate(bits, e)};
  return e;
}

#endif
