#include "components/kernels/zlib/steps.h"

#include <string.h>

#include "components/kernels/simd128.h"

enum { kPiece = 16 };

// For each distance below a piece: which of the bytes from there on fill a piece.
#define CYCLE(n) {0, 1 % n, 2 % n, 3 % n, 4 % n, 5 % n, 6 % n, 7 % n, 8 % n, 9 % n, 10 % n, 11 % n, 12 % n, 13 % n, 14 % n, 15 % n}
static const _Alignas(kPiece) uint8_t kCycles[kPiece][kPiece] = {
    {0},      CYCLE(1),  CYCLE(2),  CYCLE(3),  CYCLE(4),  CYCLE(5),  CYCLE(6),  CYCLE(7), CYCLE(8),
    CYCLE(9), CYCLE(10), CYCLE(11), CYCLE(12), CYCLE(13), CYCLE(14), CYCLE(15)};
static const uint8_t kWholeCycles[kPiece] = {0, 16, 16, 15, 16, 15, 12, 14, 16, 9, 10, 11, 12, 13, 14, 15};

ALWAYS_INLINE void copy_two_pieces(uint8_t* out, const uint8_t* from) {
  const v128_t second = wasm_v128_load(from + kPiece), first = wasm_v128_load(from);
  wasm_v128_store(out + kPiece, second);
  wasm_v128_store(out, first);
}

ALWAYS_INLINE void repeat(uint8_t* out, uint32_t distance, uint32_t length) {
  const uint8_t* const end = out + length;
  if (distance < kPiece) {
    const v128_t piece = wasm_i8x16_swizzle(wasm_v128_load(out - distance), wasm_v128_load(kCycles[distance]));
    const uint32_t whole_cycles = kWholeCycles[distance];
    do {
      wasm_v128_store(out, piece);
      wasm_v128_store(out + whole_cycles, piece);
    } while ((out += 2 * whole_cycles) < end);
  } else {
    do {
      wasm_v128_store(out, wasm_v128_load(out - distance));
      wasm_v128_store(out + kPiece, wasm_v128_load(out + kPiece - distance));
    } while ((out += 2 * kPiece) < end);
  }
}

NEVER_INLINE void repeat_output(uint8_t* out, uint32_t distance, uint32_t length) { repeat(out, distance, length); }

uint8_t gathered_input[kInputSize + kInputAhead];

// Returns at least 57 bits, from a place that is counted in bits.
ALWAYS_INLINE uint64_t bits_at(uint32_t place) {
  uint64_t bits;
  memcpy(&bits, gathered_input + place / 8, sizeof bits);
  return bits >> place % 8;
}

typedef struct {
  uint32_t distance, length;
} copy;

// Takes a step's bits and writes its literals. `ahead` has the first 22 bits from `place`, sooner than a load would give them.
ALWAYS_INLINE copy take_step(uint32_t* place, uint32_t* ahead, uint8_t** out) {
  const uint32_t index = *ahead % (1 << kMostTableBits), step_bits = block_tables.step_bits[index];
  const uint32_t sequel_index = 2 * WITHOUT_ORIGIN((*ahead >> step_bits % 32) % (1 << kSequelBits)) + step_bits / 64;
  const uint64_t rest = bits_at(*place) >> step_bits % 64;
  const uint32_t sequel_bits = block_tables.sequel_bits[sequel_index];
  *ahead = WITHOUT_ORIGIN((uint32_t)(rest >> sequel_bits % 64));
  *place += (step_bits + sequel_bits) % 64;

  const step_entry* const step = (const step_entry*)block_tables.steps + index;
  const sequel_entry* const sequel = (const sequel_entry*)block_tables.sequels + sequel_index;
  const uint32_t first_literals = step->top / 64;
  memcpy(*out, step->literals, sizeof step->literals);
  *out += first_literals;
  const uint32_t last_literals = sequel->top / 64, base = sequel->base;
  **out = (uint8_t)base;
  *out += last_literals;
  const uint32_t extra = ((uint32_t)rest - (*ahead << sequel_bits % 32)) >> sequel->code_bits % 32;
  return (copy){base + extra, step->length};
}

// In a photograph, whether a step copies is as good as random. So the usual path has no branch on that.
NEVER_INLINE uint32_t take_listed_steps(inflation* state, uint32_t input_size, const uint8_t* first_out, const uint8_t* out_limit) {
  uint32_t place = 8 * (uint32_t)(state->source.next - gathered_input) - state->source.count, ahead = (uint32_t)bits_at(place), result = 0;
  const uint32_t place_limit = input_size > kStepsInputMargin ? 8 * (input_size - kStepsInputMargin) : 0;
  uint8_t* out = state->out;
  while (place < place_limit && WITHOUT_ORIGIN(out) < out_limit) {
    copy c = take_step(&place, &ahead, &out);
    const uint32_t written = (uint32_t)(out - first_out);
    // Without the hints, clang would join these tests into one that takes longer.
    if (__builtin_expect(c.distance <= written && WITHOUT_ORIGIN(c.length) <= 2 * kPiece && WITHOUT_ORIGIN(c.length) <= c.distance, 1)) {
      copy_two_pieces(out, out - c.distance);
    } else if (c.length == kUnlisted) {
      break;
    } else if (c.length) {
      if (c.length == kLongest) c.length = kLongestCopy;
      if (!c.distance || c.distance > written) {
        result = c.distance ? kCopyTooFar : c.length;
        break;
      }
      repeat(out, c.distance, c.length);
    }
    out += c.length;
  }
  *state = (inflation){{gathered_input[place / 8] >> place % 8, 8 - place % 8, gathered_input + place / 8 + 1}, out};
  return result;
}
