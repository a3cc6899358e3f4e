// Makes the tables of huffman.h.

#include "components/kernels/libjpeg_turbo/huffman.h"

// Returns 0 for a symbol that may not occur.
static entry entry_for(table_kind kind, uint32_t symbol, uint32_t length) {
  const uint32_t run = symbol / 16;
  uint32_t size = symbol % 16, advance = run + 1;
  if (kind == kRefiningAc && size > 1) return 0;
  if (kind != kDc && !size) {
    advance = run != 15 ? kEndOfBand : kind == kFirstAc ? kSixteenZeros : 16;
    if (kind != kSequentialAc && run != 15) size = run;
  }
  return ((1u << size) - 1) << 16 | advance << 8 | (length + size);
}

void build_table(j_decompress_ptr jpeg, table_kind kind, int number, huffman_table* table) {
  const JHUFF_TBL* const source = (kind == kDc ? jpeg->dc_huff_tbl_ptrs : jpeg->ac_huff_tbl_ptrs)[number];
  // A value that its scale could turn to zero in 16 bits must take the careful way.
  const uint32_t largest_mask = kind == kFirstAc ? INT16_MAX >> jpeg->Al : INT16_MAX;
  uint32_t code = 0, index = 0, filled = 0;
  for (uint32_t length = 1; length <= 16; ++length, code *= 2) {
    table->offsets[length] = (int32_t)(index - code);
    for (uint32_t i = 0; i < source->bits[length]; ++i, ++index, ++code) {
      const entry e = table->by_code[index] = entry_for(kind, source->huffval[index], length);
      if (length > kLookahead) continue;
      const entry listed = e && length_of(e) <= kLongestListed && mask_of(e) <= largest_mask ? e : kUnlisted << 8;
      while (filled < (code + 1) << (kLookahead - length)) table->listed[filled++] = listed;
    }
    table->ceilings[length - 1] = (uint16_t)(code << (16 - length));
  }
  while (filled < 1 << kLookahead) table->listed[filled++] = kUnlisted << 8;
}
