// Smooths or doubles the edges of a block, and projects them.

#include "components/kernels/dav1d/angles.h"

#include "components/kernels/av1/angled_modes.h"

// `settings` is dav1d's angle with its two flags, and `slant` how far it is from the side's normal.
ALWAYS_INLINE int strength_of(int settings, int slant, int sides) {
  // The least slant of strengths 1, 2 and 3, for sides of up to 8, 16, 24, 32 and more: beside sharp neighbours, and beside smooth ones.
  static const uint8_t kSlants[2][5][3] = {{{56, 99, 99}, {40, 99, 99}, {8, 16, 32}, {0, 4, 32}, {0, 0, 0}}, {{40, 64, 99}, {20, 48, 99}, {4, 4, 4}, {0, 0, 0}, {0, 0, 0}}};
  const uint8_t* const least = kSlants[settings >> 9 & 1][imin((sides - 1) / 8, 4)];
  return settings >> 10 ? (slant >= least[0]) + (slant >= least[1]) + (slant >= least[2]) : 0;
}

// Prepares `count` pixels, of which `known` lie in `step`s from the corner and `filtered` are to be smoothed. `beyond` more repeat the last.
NEVER_INLINE static void prepare(edge* e, const pixel* corner, int step, int known, int count, int filtered, int beyond, int settings, int slant, int sides HIGHBD_DECL_SUFFIX) {
  const int strength = strength_of(settings, slant, sides);
  e->is_doubled = settings >> 10 && slant < 40 && sides <= 16 >> (settings >> 9 & 1);
  int16_t plain_room[2 + kLongestEdge + kMargin], *const out = samples_of(e), *const plain = strength || e->is_doubled ? plain_room + 1 : out;
  ROLLED for (int i = 0; i < known; i += 4) {
    const v128_t four = load_4(step > 0 ? corner + 1 + i : corner - 4 - i);
    wasm_v128_store64_lane(plain + 1 + i, step > 0 ? four : wasm_i16x8_shuffle(four, four, 3, 2, 1, 0, 4, 5, 6, 7), 0);
  }
  plain[-1] = plain[0] = (int16_t)*corner;
  repeat(plain + 1 + known, corner[step * known], plain == out ? beyond + 8 : count - known + 16);
  e->last = known;
  if (plain == out) return;

  if (e->is_doubled) {
    ROLLED for (int i = 0; i <= count; i += 8) {
      const v128_t here = wasm_v128_load(plain + i), inner = wasm_i16x8_add(here, wasm_v128_load(plain + i + 1));
      const v128_t bulge = wasm_i16x8_sub(inner, wasm_i16x8_add(wasm_v128_load(plain + i - 1), wasm_v128_load(plain + i + 2)));
      const v128_t between = wasm_i16x8_shr(wasm_i16x8_add(wasm_i16x8_add(inner, wasm_i16x8_splat(1)), wasm_i16x8_shr(bulge, 3)), 1);
      wide_store(out + 2 * i, pair_up(here, clamp_lanes(between, wasm_i16x8_splat(0), wasm_i16x8_splat((int16_t)BITDEPTH_MAX))));
    }
  } else {
    static const int16_t kTaps[3][3] = {{8, 4, 0}, {6, 5, 0}, {4, 4, 2}};
    const int16_t* const taps = kTaps[strength - 1];
    out[0] = plain[0];
    ROLLED for (int i = 1; i <= count; i += 8) {
      v128_t sum = wasm_i16x8_add(wasm_i16x8_mul(wasm_v128_load(plain + i), wasm_i16x8_splat(taps[0])), wasm_i16x8_splat(8));
      UNROLLED for (int far = 1; far < 3; ++far) {
        sum = wasm_i16x8_add(sum, wasm_i16x8_mul(wasm_i16x8_add(wasm_v128_load(plain + i - far), wasm_v128_load(plain + i + far)), wasm_i16x8_splat(taps[far])));
      }
      wasm_v128_store(out + i, wasm_u16x8_shr(sum, 4));
    }
    ROLLED for (int i = filtered + 1; i <= count; i += 8) wasm_v128_store(out + i, wasm_v128_load(plain + i));
  }
  e->last = count << e->is_doubled;
  if (beyond) repeat(out + e->last + 1, out[e->last], beyond + 16);
}

ALWAYS_INLINE int slope_at(int degrees) { return dav1d_dr_intra_derivative[degrees >> 1]; }

decl_angular_ipred_fn(bitfn(predict_from_top)) {
  (void)max_width, (void)max_height;
  const int degrees = angle & 511, sides = width + height;
  edge top;
  prepare(&top, topleft, 1, width + imin(width, height), sides, sides, width, angle, 90 - degrees, sides HIGHBD_TAIL_SUFFIX);
  project_top(dst, PXSTRIDE(stride), width, height, &top, slope_at(degrees));
}

decl_angular_ipred_fn(bitfn(predict_from_left)) {
  (void)max_width, (void)max_height;
  const int degrees = angle & 511, sides = width + height;
  edge left;
  prepare(&left, topleft, -1, height + imin(width, height), sides, sides, height, angle, degrees - 180, sides HIGHBD_TAIL_SUFFIX);
  project_left(dst, PXSTRIDE(stride), width, height, &left, slope_at(270 - degrees));
}

decl_angular_ipred_fn(bitfn(predict_from_both)) {
  const int degrees = angle & 511, sides = width + height;
  edge top, left;
  prepare(&top, topleft, 1, width, width, max_width, 0, angle, degrees - 90, sides HIGHBD_TAIL_SUFFIX);
  prepare(&left, topleft, -1, height, height, max_height, 0, angle, 180 - degrees, sides HIGHBD_TAIL_SUFFIX);
  project_both(dst, PXSTRIDE(stride), width, height, &top, slope_at(180 - degrees), &left, slope_at(degrees - 90));
}
