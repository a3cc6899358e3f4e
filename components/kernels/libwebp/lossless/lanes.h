// What the lossless encoder's kernels share.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSLESS_LANES_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSLESS_LANES_H_

#include "components/kernels/simd128.h"

// Returns a bit for each lane of four comparisons of 32-bit lanes.
static inline uint32_t lane_bits(v128_t a, v128_t b, v128_t c, v128_t d) {
  return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d)));
}

#endif
