// Turns the rows of a square of lanes into its columns.
#ifndef COMPONENTS_KERNELS_TRANSPOSE_H_
#define COMPONENTS_KERNELS_TRANSPOSE_H_

#include "components/kernels/wide.h"

ALWAYS_INLINE void transpose_4x4(v128_t* v) {
  const v128_t a = wasm_i32x4_shuffle(v[0], v[1], 0, 4, 1, 5), b = wasm_i32x4_shuffle(v[0], v[1], 2, 6, 3, 7);
  const v128_t c = wasm_i32x4_shuffle(v[2], v[3], 0, 4, 1, 5), d = wasm_i32x4_shuffle(v[2], v[3], 2, 6, 3, 7);
  v[0] = wasm_i64x2_shuffle(a, c, 0, 2);
  v[1] = wasm_i64x2_shuffle(a, c, 1, 3);
  v[2] = wasm_i64x2_shuffle(b, d, 0, 2);
  v[3] = wasm_i64x2_shuffle(b, d, 1, 3);
}

ALWAYS_INLINE void transpose_8x8(v128_t* v) {
  v128_t low[4], high[4];
  UNROLLED for (int i = 0; i < 4; ++i) {
    const wide pairs = pair_up(v[2 * i], v[2 * i + 1]);
    low[i] = pairs.low, high[i] = pairs.high;
  }
  transpose_4x4(low);
  transpose_4x4(high);
  UNROLLED for (int i = 0; i < 4; ++i) v[i] = low[i], v[4 + i] = high[i];
}

#endif
