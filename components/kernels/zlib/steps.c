#include "components/kernels/zlib/steps.h"

#include <string.h>

#include "components/kernels/simd128.h"

enum { kPiece = 16 };

// For each distance up to a piece: which of the bytes from there on fill a piece.
#define CYCLE(n) {0, 1 % n, 2 % n, 3 % n, 4 % n, 5 % n, 6 % n, 7 % n, 8 % n, 9 % n, 10 % n, 11 % n, 12 % n, 13 % n, 14 % n, 15 % n}
static const _Alignas(kPiece) uint8_t kCycles[kPiece + 1][kPiece] = {
    {0},      CYCLE(1),  CYCLE(2),  CYCLE(3),  CYCLE(4),  CYCLE(5),  CYCLE(6),  CYCLE(7), CYCLE(8),
    CYCLE(9), CYCLE(10), CYCLE(11), CYCLE(12), CYCLE(13), CYCLE(14), CYCLE(15), CYCLE(16)};

ALWAYS_INLINE void repeat(uint8_t* out, uint32_t distance, uint32_t length) {
  const v128_t piece = wasm_i8x16_swizzle(wasm_v128_load(out - distance), wasm_v128_load(kCycles[distance < kPiece ? distance : kPiece]));
  wasm_v128_store(out, piece);
  if (__builtin_expect(length <= kPiece, 1)) return;
  const uint8_t* const end = out + length;
  if (distance < kPiece) {
    const uint32_t whole_cycles = kPiece - (kCycles[distance][kPiece - 1] + 1 == distance ? 0 : kCycles[distance][kPiece - 1] + 1);
    ROLLED for (out += whole_cycles; out < end; out += 2 * whole_cycles) {
      wasm_v128_store(out, piece);
      wasm_v128_store(out + whole_cycles, piece);
    }
  } else {
    ROLLED for (out += kPiece; out < end; out += 2 * kPiece) {
      wasm_v128_store(out, wasm_v128_load(out - distance));
      wasm_v128_store(out + kPiece, wasm_v128_load(out + kPiece - distance));
    }
  }
}

NEVER_INLINE void repeat_output(uint8_t* out, uint32_t distance, uint32_t length) { repeat(out, distance, length); }

// Takes the bits that an entry's lowest byte counts. The rest of it spoils only the high bytes of the source's count.
ALWAYS_INLINE void drop_entry(bit_source* source, uint32_t entry) {
  source->bits >>= entry & 63;
  source->count -= entry;
}

ALWAYS_INLINE void refill(bit_source* source) {
  source->count &= 63;
  refill_bits(source);
}

ALWAYS_INLINE uint8_t* put_literals(uint8_t* out, uint32_t entry) {
  const uint16_t literals = (uint16_t)(entry >> 16);
  memcpy(out, &literals, sizeof literals);
  return out + (entry >> 8 & 3);
}

ALWAYS_INLINE uint32_t distance_of(uint64_t bits, uint32_t entry) {
  return (uint32_t)((int32_t)entry >> 16) + (((uint32_t)bits & ~(UINT32_MAX << (entry & 31))) >> (entry >> 8 & 31));
}

// Each entry is looked up before the refill that precedes its use, so that no look-up waits for a refill.
NEVER_INLINE uint32_t take_listed_steps(inflation* state, const uint8_t* input_limit, const uint8_t* first_out, const uint8_t* out_limit) {
  bit_source source = state->source;
  uint8_t* out = state->out;
  const uint32_t mask = block_tables.step_mask;
  uint32_t length_left = 0;
  refill(&source);
  uint32_t entry = block_tables.steps[source.bits & mask];
  while (source.next < input_limit && out < out_limit) {
    UNROLLED for (int i = 0; i < 3; ++i) {
      drop_entry(&source, entry);
      out = put_literals(out, entry);
      if (entry & kCopies) goto copy;
      entry = block_tables.steps[source.bits & mask];
    }
    refill(&source);
    continue;

  copy:
    if (entry & kUnlisted) break;
    const uint32_t far = block_tables.distances[peek_bits(&source, kDistanceTableBits)], length = (entry >> 24) + kShortestCopy;
    refill(&source);
    const uint32_t distance = distance_of(source.bits, far);
    if (distance > (uint32_t)(out - first_out)) {
      length_left = length;
      break;
    }
    drop_entry(&source, far);
    entry = block_tables.steps[source.bits & mask];
    refill(&source);
    repeat(out, distance, length);
    out += length;
  }
  source.count &= 63;
  *state = (inflation){source, out};
  return length_left;
}
