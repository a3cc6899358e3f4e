#include "components/image/webp/halving.h"

#include "components/kernels/simd128.h"

typedef struct {
  v128_t upper, lower;
} two_rows;

// A step is 16 samples. The last one of a row may be 8, so as to stay within the stride.
ALWAYS_INLINE two_rows load(const uint8_t* upper, const uint8_t* lower, bool is_short) {
  return is_short ? (two_rows){wasm_v128_load64_zero(upper), wasm_v128_load64_zero(lower)} : (two_rows){wasm_v128_load(upper), wasm_v128_load(lower)};
}

static inline v128_t sums_of(two_rows r) { return wasm_i16x8_add(wasm_u16x8_extadd_pairwise_u8x16(r.upper), wasm_u16x8_extadd_pairwise_u8x16(r.lower)); }

// Each sample weighs a little more than its alpha, so that four transparent ones have a mean too.
static inline v128_t weigh_four(v128_t upper, v128_t lower, v128_t upper_weights, v128_t lower_weights) {
  const v128_t one = wasm_i16x8_splat(1), a = wasm_v128_or(wasm_i16x8_shl(upper_weights, 6), one), b = wasm_v128_or(wasm_i16x8_shl(lower_weights, 6), one);
  const v128_t total = wasm_i32x4_add(wasm_i32x4_dot_i16x8(upper, a), wasm_i32x4_dot_i16x8(lower, b));
  const v128_t mean = wasm_f32x4_div(wasm_f32x4_convert_i32x4(total), wasm_f32x4_convert_i32x4(wasm_i32x4_dot_i16x8(wasm_i16x8_add(a, b), one)));
  // Adding 2^23 leaves the rounded value in the low bits.
  return wasm_v128_and(wasm_f32x4_add(mean, wasm_f32x4_splat(1 << 23)), wasm_i32x4_splat(255));
}

ALWAYS_INLINE v128_t weighted_means(two_rows r, two_rows w) {
  return wasm_i16x8_narrow_i32x4(weigh_four(wasm_u16x8_extend_low_u8x16(r.upper), wasm_u16x8_extend_low_u8x16(r.lower),
                                            wasm_u16x8_extend_low_u8x16(w.upper), wasm_u16x8_extend_low_u8x16(w.lower)),
                                 weigh_four(wasm_u16x8_extend_high_u8x16(r.upper), wasm_u16x8_extend_high_u8x16(r.lower),
                                            wasm_u16x8_extend_high_u8x16(w.upper), wasm_u16x8_extend_high_u8x16(w.lower)));
}

// Ties go up and down by turns, so that the picture gets no brighter, but alike within a pixel, so that gray stays gray.
static inline v128_t plain_means(two_rows r) { return wasm_u16x8_shr(wasm_i16x8_add(sums_of(r), wasm_i16x8_make(1, 1, 1, 1, 2, 2, 2, 2)), 2); }

// Returns eight bytes. Alpha is mostly the same in all four, and then the weights do not matter.
ALWAYS_INLINE v128_t means_of(two_rows r, bool is_weighted, two_rows w) {
  v128_t means = plain_means(r);
  const v128_t differences = wasm_v128_or(wasm_v128_xor(w.upper, w.lower), wasm_u16x8_shr(wasm_v128_xor(w.upper, wasm_i16x8_shl(w.upper, 8)), 8));
  if (is_weighted && wasm_v128_any_true(differences)) means = wasm_v128_bitselect(means, weighted_means(r, w), wasm_i16x8_eq(differences, wasm_i16x8_splat(0)));
  return wasm_u8x16_narrow_i16x8(means, means);
}

typedef struct {
  uint8_t *upper, *lower;
} row_pair;

ALWAYS_INLINE v128_t halve_step(row_pair samples, row_pair weights, uint32_t x, bool is_short) {
  const two_rows r = load(samples.upper + x, samples.lower + x, is_short);
  return weights.upper ? means_of(r, true, load(weights.upper + x, weights.lower + x, is_short)) : means_of(r, false, r);
}

NEVER_INLINE static void halve_rows(row_pair samples, row_pair weights, uint32_t width, uint8_t* out) {
  uint32_t x = 0;
  ROLLED for (; x + 8 < width; x += 16) wasm_v128_store64_lane(out + x / 2, halve_step(samples, weights, x, false), 0);
  if (x < width) wasm_v128_store32_lane(out + x / 2, halve_step(samples, weights, x, true), 0);
}

static row_pair pair_at(plane p, uint32_t y, uint32_t width, uint32_t height) {
  if (!p.samples) return (row_pair){0};
  const row_pair pair = {plane_row(p, y), plane_row(p, y + 1 < height ? y + 1 : y)};
  if (width % 2) pair.upper[width] = pair.upper[width - 1], pair.lower[width] = pair.lower[width - 1];
  return pair;
}

void halve_plane(plane p, plane weights, uint32_t width, uint32_t height) {
  for (uint32_t y = 0; y < height; y += 2) halve_rows(pair_at(p, y, width, height), pair_at(weights, y, width, height), width, plane_row(p, y / 2));
}

static inline two_rows rearranged(two_rows r, v128_t lanes) { return (two_rows){wasm_i8x16_swizzle(r.upper, lanes), wasm_i8x16_swizzle(r.lower, lanes)}; }

// Makes two pixels from four of each row.
ALWAYS_INLINE v128_t halve_four(const uint8_t* upper, const uint8_t* lower, bool has_alpha) {
  const two_rows r = load(upper, lower, false), paired = rearranged(r, wasm_i8x16_make(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
  if (!has_alpha) return means_of(paired, false, r);
  return means_of(paired, true, rearranged(r, wasm_i8x16_make(3, 7, 3, 7, 3, 7, -1, -1, 11, 15, 11, 15, 11, 15, -1, -1)));
}

NEVER_INLINE void halve_pixels(uint8_t* upper, uint8_t* lower, uint32_t width, bool has_alpha, uint8_t* out) {
  __builtin_memcpy(upper + 4 * width, upper + 4 * width - 4, 4);
  __builtin_memcpy(lower + 4 * width, lower + 4 * width - 4, 4);
  uint32_t x = 0;
  ROLLED for (; x + 2 < width; x += 4) wasm_v128_store64_lane(out + 2 * x, halve_four(upper + 4 * x, lower + 4 * x, has_alpha), 0);
  if (x < width) wasm_v128_store32_lane(out + 2 * x, halve_four(upper + 4 * x, lower + 4 * x, has_alpha), 0);
}
