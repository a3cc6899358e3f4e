// Makes the table of steps.h.

#include "components/kernels/libjpeg_turbo/steps.h"

// Returns how many of the bits decide the step.
static uint32_t find_step(const huffman_table* symbols, uint64_t bits, uint32_t most_symbols, step* found) {
  step s = {.advance = kUnlisted, .advance_to_end = kUnlisted, .lead_advance = 1};
  uint32_t advance = 0, deciding = kStepLookahead;
  int32_t value = 0;
  for (uint32_t count = 0; count < most_symbols && advance < kLast; ++count) {
    const entry e = look_up(symbols, bits);
    const uint32_t length = s.length + length_of(e), code_end = length - (uint32_t)__builtin_popcount(mask_of(e));
    if (advance_of(e) == kUnlisted || code_end > kStepLookahead || length > kLongestStep) {
      deciding = kStepLookahead;
      break;
    }
    deciding = code_end;
    if (count) s.lead_advance = (uint8_t)advance, s.lead_value = (int16_t)value;
    s.length = (uint8_t)length;
    s.mask = (uint16_t)mask_of(e);
    if (advance_of(e) == kEndOfBand) {
      s.advance = kEndOfBand;
      s.advance_to_end = (uint8_t)advance;
      break;
    }
    s.advance = (uint8_t)(advance += advance_of(e));
    bits = rotate(bits, e);
    value = value_of(bits, e);
    if (length >= kStepLookahead) break;
  }
  *found = s;
  return deciding;
}

void build_steps(j_decompress_ptr jpeg, int number, bool keeps_values, step_table* table) {
  build_table(jpeg, kSequentialAc, number, &table->symbols);
  for (uint32_t i = 0; i < 1 << kStepLookahead;) {
    step s;
    const uint32_t deciding = find_step(&table->symbols, (uint64_t)i << (64 - kStepLookahead), keeps_values ? 2 : kStepLookahead, &s);
    const uint32_t last = i | ((1u << (kStepLookahead - deciding)) - 1);
    ROLLED while (i <= last) table->steps[i++] = s;
  }
}
