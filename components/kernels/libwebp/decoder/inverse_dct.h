// The inverse transforms of a lossy picture. Each clears the coefficients that it reads.
#ifndef COMPONENTS_KERNELS_LIBWEBP_DECODER_INVERSE_DCT_H_
#define COMPONENTS_KERNELS_LIBWEBP_DECODER_INVERSE_DCT_H_

#include "components/kernels/libwebp/decoder/macroblock.h"
#include "components/kernels/wide.h"

typedef struct {
  v128_t v[4];
} four_vectors;

// What to add to a pair of blocks. Each has two rows in a vector.
typedef struct {
  wide left, right;
} pair_residual;

ALWAYS_INLINE wide pair_up_words(v128_t a, v128_t b) { return (wide){wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)}; }

ALWAYS_INLINE wide pair_up_halves(v128_t a, v128_t b) { return (wide){wasm_i64x2_shuffle(a, b, 0, 2), wasm_i64x2_shuffle(a, b, 1, 3)}; }

ALWAYS_INLINE four_vectors rows_of(wide left, wide right) {
  const wide upper = pair_up_halves(left.low, right.low), lower = pair_up_halves(left.high, right.high);
  return (four_vectors){{upper.low, upper.high, lower.low, lower.high}};
}

ALWAYS_INLINE four_vectors transpose_words(four_vectors f) {
  const wide upper = pair_up_words(f.v[0], f.v[1]), lower = pair_up_words(f.v[2], f.v[3]);
  return rows_of(upper, lower);
}

ALWAYS_INLINE pair_residual transpose_blocks(four_vectors f) {
  const wide upper = pair_up(f.v[0], f.v[1]), lower = pair_up(f.v[2], f.v[3]);
  return (pair_residual){pair_up_words(upper.low, lower.low), pair_up_words(upper.high, lower.high)};
}

// Returns a * (1 + fraction / 65536), rounded down.
ALWAYS_INLINE v128_t scale(v128_t a, int16_t fraction) {
  const v128_t even = wasm_i32x4_dot_i16x8(a, wasm_u32x4_splat((uint16_t)fraction)), odd = wasm_i32x4_dot_i16x8(a, wasm_u32x4_splat((uint32_t)fraction << 16));
  return wasm_i16x8_add(a, wasm_i16x8_shuffle(wasm_u32x4_shr(even, 16), odd, 0, 9, 2, 11, 4, 13, 6, 15));
}

enum { kCosine = 20091, kSine = 35468 - 65536 };

ALWAYS_INLINE four_vectors dct_pass(four_vectors f) {
  const v128_t a = wasm_i16x8_add(f.v[0], f.v[2]), b = wasm_i16x8_sub(f.v[0], f.v[2]);
  const v128_t c = wasm_i16x8_sub(scale(f.v[1], kSine), scale(f.v[3], kCosine)), d = wasm_i16x8_add(scale(f.v[1], kCosine), scale(f.v[3], kSine));
  return (four_vectors){{wasm_i16x8_add(a, d), wasm_i16x8_add(b, c), wasm_i16x8_sub(b, c), wasm_i16x8_sub(a, d)}};
}

// It wraps at 16 bits, as upstream's SSE does.
ALWAYS_INLINE pair_residual inverse_dct(block_pair* pair) {
  four_vectors f;
  UNROLLED for (int y = 3; y >= 0; --y) f.v[y] = wasm_v128_load(pair->rows[y]), wasm_v128_store(pair->rows[y], wasm_i16x8_splat(0));
  const pair_residual columns = transpose_blocks(dct_pass(f));
  f = rows_of(columns.left, columns.right);
  f.v[0] = wasm_i16x8_add(f.v[0], wasm_i16x8_splat(4));
  f = dct_pass(f);
  UNROLLED for (int x = 0; x < 4; ++x) f.v[x] = wasm_i16x8_shr(f.v[x], 3);
  return transpose_blocks(f);
}

// For a pair with nothing but DCs. Returns them in the lanes of their blocks' rows.
ALWAYS_INLINE v128_t take_dcs(block_pair* pair) {
  const v128_t dcs = wasm_i64x2_shuffle(wasm_v128_load16_splat(pair->rows[0][0]), wasm_v128_load16_splat(pair->rows[0][1]), 0, 2);
  wasm_v128_store(pair->rows[0], wasm_i16x8_splat(0));
  return dcs;
}

ALWAYS_INLINE four_vectors wht_pass(four_vectors f) {
  const v128_t a = wasm_i32x4_add(f.v[0], f.v[3]), b = wasm_i32x4_add(f.v[1], f.v[2]), c = wasm_i32x4_sub(f.v[1], f.v[2]), d = wasm_i32x4_sub(f.v[0], f.v[3]);
  return (four_vectors){{wasm_i32x4_add(a, b), wasm_i32x4_add(d, c), wasm_i32x4_sub(a, b), wasm_i32x4_sub(d, c)}};
}

// Gives each luma block its DC.
ALWAYS_INLINE void inverse_wht(block_pair* pairs) {
  block_pair* const dcs = pairs + kDcBlock / 2;
  four_vectors f;
  UNROLLED for (int y = 3; y >= 0; --y) f.v[y] = wasm_i32x4_load16x4(dcs->rows[y]), wasm_v128_store(dcs->rows[y], wasm_i16x8_splat(0));
  f = transpose_words(wht_pass(f));
  f.v[0] = wasm_i32x4_add(f.v[0], wasm_i32x4_splat(3));
  f = wht_pass(f);
  UNROLLED for (int x = 0; x < 4; ++x) {
    const v128_t column = wasm_i32x4_shr(f.v[x], 3);
    wasm_v128_store16_lane(pairs[x / 2].rows[0][x % 2], column, 0);
    wasm_v128_store16_lane(pairs[2 + x / 2].rows[0][x % 2], column, 2);
    wasm_v128_store16_lane(pairs[4 + x / 2].rows[0][x % 2], column, 4);
    wasm_v128_store16_lane(pairs[6 + x / 2].rows[0][x % 2], column, 6);
  }
}

#endif
