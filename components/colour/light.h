// Arithmetic on one colour, whose channels are a vector's lanes.
#ifndef COMPONENTS_COLOUR_LIGHT_H_
#define COMPONENTS_COLOUR_LIGHT_H_

#include "components/kernels/lcms2/shims/open_profile.h"
#include "components/kernels/simd128.h"

// Light is linear sRGB in whole numbers, with this for white. Its lanes are in the order of the output's bytes.
enum { kWhite = 65535 };

typedef struct {
  v128_t columns[3], offset;
} colour_matrix;

ALWAYS_INLINE v128_t times_lane(v128_t sum, v128_t column, v128_t lane) { return wasm_f32x4_add(sum, wasm_f32x4_mul(column, lane)); }

#define ALL_LANES(vector, lane) wasm_i32x4_shuffle(vector, vector, lane, lane, lane, lane)

ALWAYS_INLINE v128_t matrix_times(const colour_matrix* m, v128_t colour) {
  const v128_t first = times_lane(m->offset, m->columns[0], ALL_LANES(colour, 0));
  return times_lane(times_lane(first, m->columns[1], ALL_LANES(colour, 1)), m->columns[2], ALL_LANES(colour, 2));
}

// A curve's parameters can give any number, or none.
static inline float curve_at_level(const cmsToneCurve* curve, int level) {
  const float value = cmsEvalToneCurveFloat(curve, (float)level / 255);
  return value > 2 ? 2 : value > 0 ? value : 0;
}

// Undoes the cube root of CIE Lab, which is straight near black.
ALWAYS_INLINE v128_t lab_cubed(v128_t root) {
  const v128_t straight = wasm_f32x4_mul(wasm_f32x4_sub(root, wasm_f32x4_splat(4 / 29.f)), wasm_f32x4_splat(108 / 841.f));
  return wasm_v128_bitselect(straight, wasm_f32x4_mul(root, wasm_f32x4_mul(root, root)), wasm_f32x4_lt(root, wasm_f32x4_splat(6 / 29.f)));
}

#endif
