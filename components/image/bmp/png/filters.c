#include "components/image/bmp/png/filters.h"

#include "components/kernels/simd128.h"

// Paeth's guess is the nearest of the three to left + up - corner. Where the corner lies beyond both others, that is
// the one farther from it. Between them, it wins if neither is twice as far from it as the other.
ALWAYS_INLINE v128_t paeth(v128_t left, v128_t up, v128_t corner) {
  const v128_t low = wasm_u8x16_min(left, up), high = wasm_u8x16_max(left, up);
  const v128_t to_low = wasm_u8x16_sub_sat(corner, low), to_high = wasm_u8x16_sub_sat(high, corner);
  const v128_t takes_high = wasm_u8x16_le(to_low, wasm_u8x16_sub_sat(to_high, to_low));
  const v128_t takes_low = wasm_u8x16_le(to_high, wasm_u8x16_sub_sat(to_low, to_high));
  return wasm_v128_bitselect(high, wasm_v128_bitselect(low, corner, takes_low), takes_high);
}

ALWAYS_INLINE v128_t mean_rounded_down(v128_t a, v128_t b) { return wasm_v128_not(wasm_u8x16_avgr(wasm_v128_not(a), wasm_v128_not(b))); }

NEVER_INLINE void png_filter_row(png_filter filter, uint32_t pixel_size, const uint8_t* row, const uint8_t* above, uint32_t size, uint8_t* out) {
  const uint8_t *const lefts = row - pixel_size, *const corners = above - pixel_size;
  for (uint32_t i = 0; i < size; i += 16) {
    const v128_t left = wasm_v128_load(lefts + i), up = wasm_v128_load(above + i);
    const v128_t guess = filter == kFilterPaeth     ? paeth(left, up, wasm_v128_load(corners + i))
                         : filter == kFilterAverage ? mean_rounded_down(left, up)
                         : filter == kFilterUp      ? up
                                                    : left;
    wasm_v128_store(out + i, wasm_i8x16_sub(wasm_v128_load(row + i), guess));
  }
}
