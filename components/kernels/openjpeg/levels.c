// ITU-T T.800, annex G, with OpenJPEG's constants. Floats are rounded by adding a number so large that the sum has no
// fraction, which leaves the integer in its low bits.

#include "components/kernels/openjpeg/levels.h"

#include <string.h>

enum { kRounder = 3 << 22, kRounderBits = 0x4b400000, kMostRounded = 1 << 20 };

typedef struct {
  v128_t shift, low, high;
} vector_range;

static bool suits_vectors(const sample_range* r) {
  return !r->is_real || (r->high < kMostRounded && r->shift < kMostRounded && r->shift > -kMostRounded);
}

ALWAYS_INLINE vector_range spread(const sample_range* r) {
  return (vector_range){wasm_i32x4_splat(r->shift), wasm_i32x4_splat(r->low), wasm_i32x4_splat(r->high)};
}

ALWAYS_INLINE v128_t restore(bool is_real, v128_t v, vector_range r) {
  if (!is_real) return wasm_i32x4_min(wasm_i32x4_max(wasm_i32x4_add(v, r.shift), r.low), r.high);
  // Not a number counts as 0. The bits of all other sums are in the order of their values, or else below the range.
  const v128_t sum = wasm_f32x4_add(wasm_v128_and(v, wasm_f32x4_eq(v, v)), wasm_f32x4_splat(kRounder));
  const v128_t offset = wasm_i32x4_sub(wasm_i32x4_splat(kRounderBits), r.shift);
  return wasm_i32x4_sub(wasm_i32x4_min(wasm_i32x4_max(sum, wasm_i32x4_add(r.low, offset)), wasm_i32x4_add(r.high, offset)), offset);
}

static int32_t restore_large(sample bits, const sample_range* r) {
  float value;
  memcpy(&value, &bits, sizeof value);
  if (value > 0x1p31f || value < -0x1p31f) return value > 0 ? r->high : r->low;
  const int64_t whole = value == value ? least((int64_t)__builtin_rintf(value), INT32_MAX) : 0;
  return (int32_t)least(greatest(whole + r->shift, r->low), r->high);
}

NEVER_INLINE void levels_restore(const sample* in, size_t count, const sample_range* range, sample* out) {
  const vector_range r = spread(range);
  if (!suits_vectors(range)) {
    for (size_t i = 0; i < count; ++i) out[i] = restore_large(in[i], range);
  } else if (range->is_real) {
    for (size_t i = 0; i < count; i += 4) wasm_v128_store(out + i, restore(true, wasm_v128_load(in + i), r));
  } else {
    for (size_t i = 0; i < count; i += 4) wasm_v128_store(out + i, restore(false, wasm_v128_load(in + i), r));
  }
}

ALWAYS_INLINE v128_t times(v128_t v, float factor) { return wasm_f32x4_mul(v, wasm_f32x4_splat(factor)); }

// With a range, it restores the levels too.
ALWAYS_INLINE void transform(bool is_real, const sample* const in[3], size_t count, const sample_range* range, sample* const out[3]) {
  const sample *const luma = in[0], *const blue = in[1], *const red = in[2];
  sample* const to[] = {out[0], out[1], out[2]};
  const vector_range r = spread(range ? range : &(sample_range){0});
  for (size_t i = 0; i < count; i += 4) {
    const v128_t y = wasm_v128_load(luma + i), u = wasm_v128_load(blue + i), v = wasm_v128_load(red + i);
    v128_t rgb[3];
    if (is_real) {
      rgb[0] = wasm_f32x4_add(y, times(v, 1.402f));
      rgb[1] = wasm_f32x4_sub(wasm_f32x4_sub(y, times(u, 0.34413f)), times(v, 0.71414f));
      rgb[2] = wasm_f32x4_add(y, times(u, 1.772f));
    } else {
      rgb[1] = wasm_i32x4_sub(y, wasm_i32x4_shr(wasm_i32x4_add(u, v), 2));
      rgb[0] = wasm_i32x4_add(v, rgb[1]);
      rgb[2] = wasm_i32x4_add(u, rgb[1]);
    }
    for (int c = 0; c < 3; ++c) wasm_v128_store(to[c] + i, range ? restore(is_real, rgb[c], r) : rgb[c]);
  }
}

static bool are_equal(const sample_range* a, const sample_range* b) {
  return a->is_real == b->is_real && a->shift == b->shift && a->low == b->low && a->high == b->high;
}

NEVER_INLINE void levels_restore_colours(const sample* const in[3], size_t count, const sample_range ranges[3], sample* const out[3]) {
  if (suits_vectors(ranges) && are_equal(ranges, ranges + 1) && are_equal(ranges, ranges + 2)) {
    ranges->is_real ? transform(true, in, count, ranges, out) : transform(false, in, count, ranges, out);
    return;
  }
  transform(ranges->is_real, in, count, NULL, out);
  for (int c = 0; c < 3; ++c) levels_restore(out[c], count, ranges + c, out[c]);
}
