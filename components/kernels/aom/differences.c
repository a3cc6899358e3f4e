// Measures of how two blocks differ.

#include "components/kernels/aom/library.h"

#define TWO_BLOCKS const uint8_t *a, int a_stride, const uint8_t *b, int b_stride

// A vector has 8 pixels of one row, or 4 of each of two.
ALWAYS_INLINE v128_t load_part(const uint8_t* from, int stride, int width) {
  return width == 4 ? wasm_u16x8_extend_low_u8x16(wasm_v128_load32_lane(from + stride, wasm_v128_load32_zero(from), 1)) : load_8(from);
}

typedef struct {
  v128_t sum, squares, absolute;
} totals;

ALWAYS_INLINE totals add_up(TWO_BLOCKS, int width, int height) {
  const v128_t zero = wasm_i32x4_splat(0), ones = wasm_i16x8_splat(1);
  totals t = {zero, zero, zero};
  ROLLED for (int y = 0; y < height; y += 2, a += 2 * a_stride, b += 2 * b_stride) {
    v128_t sum = zero, absolute = zero;
    ROLLED for (int x = 0; x < width; x += 8) {
      UNROLLED for (int row = 0; row < (width == 4 ? 1 : 2); ++row) {
        const v128_t difference = wasm_i16x8_sub(load_part(a + row * a_stride + x, a_stride, width), load_part(b + row * b_stride + x, b_stride, width));
        sum = wasm_i16x8_add(sum, difference);
        absolute = wasm_i16x8_add(absolute, wasm_i16x8_abs(difference));
        t.squares = wasm_i32x4_add(t.squares, wasm_i32x4_dot_i16x8(difference, difference));
      }
    }
    t.sum = wasm_i32x4_add(t.sum, wasm_i32x4_dot_i16x8(sum, ones));
    t.absolute = wasm_i32x4_add(t.absolute, wasm_i32x4_dot_i16x8(absolute, ones));
  }
  return t;
}

ALWAYS_INLINE totals add_up_any(TWO_BLOCKS, int width, int height) {
  if (width == 4) return add_up(a, a_stride, b, b_stride, 4, height);
  if (width == 8) return add_up(a, a_stride, b, b_stride, 8, height);
  __builtin_assume(width > 8);
  return add_up(a, a_stride, b, b_stride, width, height);
}

NEVER_INLINE static unsigned sad(TWO_BLOCKS, int width, int height) { return (unsigned)sum_of_4(add_up_any(a, a_stride, b, b_stride, width, height).absolute); }

// With `skip` at 1, every other row stands for two.
NEVER_INLINE static void four_sads(const uint8_t* a, int a_stride, const uint8_t* const* b, int b_stride, uint32_t* sads, int width, int height, int skip) {
  ROLLED for (int i = 0; i < 4; ++i) sads[i] = sad(a, a_stride << skip, b[i], b_stride << skip, width, height >> skip) << skip;
}

ALWAYS_INLINE unsigned variance_of(totals t, unsigned* squares, int pixels) {
  const int64_t sum = sum_of_4(t.sum);
  *squares = (unsigned)sum_of_4(t.squares);
  return *squares - (unsigned)(sum * sum >> __builtin_ctz((unsigned)pixels));
}

NEVER_INLINE static unsigned variance(TWO_BLOCKS, unsigned* squares, int width, int height) { return variance_of(add_up_any(a, a_stride, b, b_stride, width, height), squares, width * height); }

#define FOUR_BLOCKS const uint8_t *a, int a_stride, const uint8_t *const b[4], int b_stride, uint32_t sads[4]

// The variance of 4x4 pixels is asked for far more often than the others.
#define MEASURES(w, h)                                                                                                     \
  unsigned aom_sad##w##x##h##_simd128(TWO_BLOCKS) { return sad(a, a_stride, b, b_stride, w, h); }                          \
  unsigned aom_sad_skip_##w##x##h##_simd128(TWO_BLOCKS) { return 2 * sad(a, 2 * a_stride, b, 2 * b_stride, w, h / 2); }    \
  void aom_sad##w##x##h##x3d_simd128(FOUR_BLOCKS) { four_sads(a, a_stride, b, b_stride, sads, w, h, 0); }                  \
  void aom_sad##w##x##h##x4d_simd128(FOUR_BLOCKS) { four_sads(a, a_stride, b, b_stride, sads, w, h, 0); }                  \
  void aom_sad_skip_##w##x##h##x4d_simd128(FOUR_BLOCKS) { four_sads(a, a_stride, b, b_stride, sads, w, h, 1); }            \
  unsigned aom_variance##w##x##h##_simd128(TWO_BLOCKS, unsigned* squares) {                                                \
    return w * h == 16 ? variance_of(add_up(a, a_stride, b, b_stride, 4, 4), squares, 16) : variance(a, a_stride, b, b_stride, squares, w, h); \
  }
BLOCK_SIZES(MEASURES)

ALWAYS_INLINE void subtract_strip(int16_t* to, ptrdiff_t stride, const uint8_t* a, ptrdiff_t a_stride, const uint8_t* b, ptrdiff_t b_stride, int width, int height) {
  ROLLED for (int y = 0; y < height; y += 2) {
    UNROLLED for (int row = 0; row < 2; ++row, to += stride, a += a_stride, b += b_stride) {
      if (width == 4) wasm_v128_store64_lane(to, wasm_i16x8_sub(load_4(a), load_4(b)), 0);
      UNROLLED for (int x = width - 8; x >= 0; x -= 8) wasm_v128_store(to + x, wasm_i16x8_sub(load_8(a + x), load_8(b + x)));
    }
  }
}

void aom_subtract_block_simd128(int height, int width, int16_t* to, ptrdiff_t stride, const uint8_t* a, ptrdiff_t a_stride, const uint8_t* b, ptrdiff_t b_stride) {
  if (width == 4) return subtract_strip(to, stride, a, a_stride, b, b_stride, 4, height);
  if (width == 8) return subtract_strip(to, stride, a, a_stride, b, b_stride, 8, height);
  ROLLED for (int x = 0; x < width; x += 16) subtract_strip(to + x, stride, a + x, a_stride, b + x, b_stride, 16, height);
}

ALWAYS_INLINE v128_t add_squares(v128_t sums, v128_t lanes) {
  const v128_t squares = wasm_i32x4_mul(lanes, lanes);
  return wasm_i64x2_add(sums, wasm_i64x2_add(wasm_i64x2_extend_low_i32x4(squares), wasm_i64x2_extend_high_i32x4(squares)));
}

ALWAYS_INLINE int64_t sum_of_2(v128_t lanes) { return wasm_i64x2_extract_lane(lanes, 0) + wasm_i64x2_extract_lane(lanes, 1); }

int64_t av1_block_error_simd128(const tran_low_t* exact, const tran_low_t* rounded, intptr_t count, int64_t* energy) {
  v128_t errors = wasm_i64x2_splat(0), energies = errors;
  ROLLED for (intptr_t i = 0; i < count; i += 4) {
    const v128_t four = wasm_v128_load(exact + i);
    errors = add_squares(errors, wasm_i32x4_sub(four, wasm_v128_load(rounded + i)));
    energies = add_squares(energies, four);
  }
  *energy = sum_of_2(energies);
  return sum_of_2(errors);
}

// libaom takes the weights in the order of the scan, though the coefficients are not. Both tables are constants.
static const uint8_t* scanned_weights(const qm_val_t* matrix, const int16_t* scan, intptr_t count) {
  static struct {
    const void *matrix, *scan;
    uint8_t weights[32 * 32];
  } known[251];
  __auto_type entry = &known[(uintptr_t)matrix / 16 % 251];
  if (entry->matrix != matrix || entry->scan != scan) {
    entry->matrix = matrix, entry->scan = scan;
    ROLLED for (intptr_t i = 0; i < count; ++i) entry->weights[i] = matrix[scan[i]];
  }
  return entry->weights;
}

ALWAYS_INLINE v128_t add_weighted_squares(v128_t sums, v128_t lanes, v128_t weights) {
  const v128_t weighted = wasm_i32x4_mul(lanes, weights), half = wasm_i64x2_splat(1 << (2 * AOM_QM_BITS - 1));
  const v128_t low = wasm_i64x2_add(wasm_i64x2_extmul_low_i32x4(weighted, weighted), half), high = wasm_i64x2_add(wasm_i64x2_extmul_high_i32x4(weighted, weighted), half);
  return wasm_i64x2_add(sums, wasm_i64x2_add(wasm_u64x2_shr(low, 2 * AOM_QM_BITS), wasm_u64x2_shr(high, 2 * AOM_QM_BITS)));
}

int64_t av1_block_error_qm_simd128(const tran_low_t* exact, const tran_low_t* rounded, intptr_t count, const qm_val_t* matrix, const int16_t* scan, int64_t* energy) {
  const uint8_t* const weights = scanned_weights(matrix, scan, count);
  const v128_t zero = wasm_i64x2_splat(0);
  v128_t errors = zero, energies = zero, dropped = zero;
  ROLLED for (intptr_t i = 0; i < count; i += 8) {
    const wide exacts = wide_load((const uint32_t*)exact + i), kept = wide_load((const uint32_t*)rounded + i), both = widen(load_8(weights + i));
    const v128_t squares = add_weighted_squares(add_weighted_squares(zero, exacts.low, both.low), exacts.high, both.high);
    if (wasm_v128_any_true(wasm_v128_or(kept.low, kept.high))) {
      energies = wasm_i64x2_add(energies, squares);
      errors = add_weighted_squares(add_weighted_squares(errors, wasm_i32x4_sub(exacts.low, kept.low), both.low), wasm_i32x4_sub(exacts.high, kept.high), both.high);
    } else {
      dropped = wasm_i64x2_add(dropped, squares);
    }
  }
  *energy = sum_of_2(wasm_i64x2_add(energies, dropped));
  return sum_of_2(wasm_i64x2_add(errors, dropped));
}
