// Reads the AC coefficients of a sequential scan, several symbols a look-up.
//
// Each look-up must wait for the one before, so their number sets the speed. A step is the symbols that the next bits
// hold whole, and one more of which they hold the code. Where the values count, at most one symbol leads that last one.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_STEPS_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_STEPS_H_

#include "components/kernels/libjpeg_turbo/huffman.h"

// After the steps of one peek, enough bits are left for the next look-up.
enum { kStepLookahead = 10, kStepsPerPeek = 3, kLongestStep = (kPeekedBits - kStepLookahead) / kStepsPerPeek };

typedef struct {
  uint8_t length;
  uint8_t advance;         // Past any position, if the step ends the block or is not listed.
  uint8_t advance_to_end;  // If it ends the block, and otherwise past any position.
  uint8_t lead_advance;    // With no leading symbol, this and lead_value put a zero on a zero.
  int16_t lead_value;
  uint16_t mask;  // Of the last symbol's value bits.
} step;

typedef struct {
  step steps[1 << kStepLookahead];
  huffman_table symbols;
} step_table;

void build_steps(j_decompress_ptr jpeg, int number, bool keeps_values, step_table* table);

ALWAYS_INLINE const step* step_at(const step_table* table, uint64_t bits) { return WITHOUT_ORIGIN(table->steps + (bits >> (64 - kStepLookahead))); }

// Returns a zigzag position after which all is zero. As upstream does, it puts the value of a run that is too long last.
ALWAYS_INLINE uint32_t read_ac(const step_table* table, bit_stream* s, cursor* at, bool keeps_values, const uint8_t* order, int16_t* block) {
  uint32_t reached = 0;
  for (const step* next = step_at(table, at->bits);;) {
    uint64_t bits = peek(s, at->position);
    step taken;
    UNROLLED for (int i = 0; i < kStepsPerPeek; ++i) {
      taken.mask = next->mask, taken.length = next->length, taken.advance = next->advance;
      if (reached + taken.advance >= kLast) goto unusual;
      at->position -= taken.length;
      bits = rotate(bits, taken.length);
      if (keeps_values) block[order[reached + next->lead_advance]] = next->lead_value;
      next = step_at(table, bits);
      reached += taken.advance;
      if (keeps_values) block[order[reached]] = (int16_t)value_under(bits, taken.mask);
    }
    continue;

  unusual:
    if (__builtin_expect(reached + next->advance_to_end < kLast, 1)) {
      *at = (cursor){at->position - taken.length, rotate(bits, taken.length)};
      if (keeps_values) block[order[reached + next->lead_advance]] = next->lead_value;
      return reached + next->advance_to_end;
    }
    at->bits = bits;
    const entry e = take_symbol(&table->symbols, s, at);
    if (advance_of(e) == kEndOfBand) return reached;
    reached = MIN(reached + advance_of(e), kLast);
    if (keeps_values) block[order[reached]] = (int16_t)value_of(at->bits, e);
    if (reached == kLast) return reached;
    next = step_at(table, at->bits);
  }
}

#endif
