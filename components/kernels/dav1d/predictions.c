// dav1d's table of intra predictions.

#include "components/kernels/dav1d/angles.h"

enum { kLeftStep = -1 };
#include "components/kernels/av1/plain_modes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define BLOCK dst, PXSTRIDE(stride)
#define EDGES topleft + 1, topleft - 1

static decl_angular_ipred_fn(vertical) { predict_v(BLOCK, topleft + 1, width, height); }
static decl_angular_ipred_fn(horizontal) { predict_h(BLOCK, topleft - 1, width, height); }
static decl_angular_ipred_fn(paeth) { predict_paeth(BLOCK, EDGES, width, height); }
static decl_angular_ipred_fn(smooth) { predict_smooth(BLOCK, EDGES, width, height, dav1d_sm_weights + 4, 1); }
static decl_angular_ipred_fn(smooth_down) { predict_smooth(BLOCK, EDGES, width, height, dav1d_sm_weights + 4, 2); }
static decl_angular_ipred_fn(smooth_across) { predict_smooth(BLOCK, EDGES, width, height, dav1d_sm_weights + 4, 0); }

NEVER_INLINE static void follow_luma(pixel* to, ptrdiff_t stride, int mean, int width, int height, const int16_t* luma, int alpha HIGHBD_DECL_SUFFIX) {
  const v128_t gain = wasm_i16x8_splat((int16_t)(abs(alpha) << 9)), alphas = wasm_i16x8_splat((int16_t)alpha), means = wasm_i16x8_splat((int16_t)mean);
  ROLLED for (int y = 0; y < height; ++y, to += stride, luma += width) {
    ROLLED for (int x = 0; x < width; x += 8) {
      const v128_t detail = wasm_v128_load(luma + x), sign = wasm_i16x8_shr(wasm_v128_xor(detail, alphas), 15);
      const v128_t size = wasm_i16x8_q15mulr_sat(wasm_i16x8_abs(detail), gain);
      store_up_to(to + x, clamp_deep(wasm_i16x8_add(wasm_i16x8_sub(means, sign), wasm_v128_xor(size, sign)), BITDEPTH_MAX), width);
    }
  }
}

#define FLAT(name, mean)                                                           \
  static decl_angular_ipred_fn(name) { predict_flat(BLOCK, mean, width, height); } \
  static decl_cfl_pred_fn(name##_with_luma) { follow_luma(BLOCK, mean, width, height, ac, alpha HIGHBD_TAIL_SUFFIX); }
FLAT(of_both, mean_of_edges(EDGES, width, height))
FLAT(of_top, mean_of_edges(EDGES, width, 0))
FLAT(of_left, mean_of_edges(EDGES, 0, height))
FLAT(of_neither, (BITDEPTH_MAX + 1) / 2)

// Scales the luma of a block to the size of its chroma, and takes away its mean. The last units of four may lie outside the picture.
ALWAYS_INLINE void gather_luma(int16_t* detail, const pixel* luma, ptrdiff_t stride, int absent_columns, int absent_rows, int width, int height, bool is_narrow, bool is_short) {
  const int columns = width - 4 * absent_columns, rows = height - 4 * absent_rows;
  v128_t sums = wasm_i32x4_splat(0);
  ROLLED for (int y = 0; y < height; ++y) {
    const pixel* const row = luma + (imin(y, rows - 1) << is_short) * stride;
    v128_t four = sums;
    ROLLED for (int x = 0; x < width; x += 4) {
      if (x >= columns) {
        four = wasm_i32x4_shuffle(four, four, 3, 3, 3, 3);
      } else if (is_narrow) {
        const v128_t upper = load_8(row + 2 * x);
        four = wasm_i32x4_dot_i16x8(wasm_i16x8_add(upper, is_short ? load_8(row + stride + 2 * x) : upper), wasm_i16x8_splat(2));
      } else {
        four = wasm_i32x4_shl(wasm_u32x4_extend_low_u16x8(load_4(row + x)), 3);
      }
      sums = wasm_i32x4_add(sums, four);
      wasm_v128_store64_lane(detail + y * width + x, wasm_i16x8_narrow_i32x4(four, four), 0);
    }
  }
  const v128_t mean = wasm_i16x8_splat((int16_t)((sum_of_4(sums) + width * height / 2) >> ctz((unsigned)(width * height))));
  ROLLED for (int i = 0; i < width * height; i += 8) wasm_v128_store(detail + i, wasm_i16x8_sub(wasm_v128_load(detail + i), mean));
}

static decl_cfl_ac_fn(luma_420) { gather_luma(ac, y, PXSTRIDE(stride), w_pad, h_pad, cw, ch, true, true); }
static decl_cfl_ac_fn(luma_422) { gather_luma(ac, y, PXSTRIDE(stride), w_pad, h_pad, cw, ch, true, false); }
static decl_cfl_ac_fn(luma_444) { gather_luma(ac, y, PXSTRIDE(stride), w_pad, h_pad, cw, ch, false, false); }

// Each 4x2 pixels are a weighted sum of the seven around them.
static decl_angular_ipred_fn(recursive) {
  const int8_t* const taps = dav1d_filter_intra_taps[angle & 511];
  wide weights[4];
  UNROLLED for (int i = 0; i < 4; ++i) weights[i] = pair_up(wasm_i16x8_load8x8(taps + 16 * i), i < 3 ? wasm_i16x8_load8x8(taps + 16 * i + 8) : wasm_i16x8_splat(8));
  const pixel* top = topleft + 1;
  ROLLED for (int y = 0; y < height; y += 2, top = dst + PXSTRIDE(stride), dst += 2 * PXSTRIDE(stride)) {
    v128_t upper = wasm_i16x8_splat(topleft[-1 - y]), lower = wasm_i16x8_splat(topleft[-2 - y]), corner = wasm_i16x8_splat(topleft[-y]);
    ROLLED for (int x = 0; x < width; x += 4) {
      const v128_t above = load_4(top + x), last = wasm_i16x8_shuffle(above, above, 3, 3, 3, 3, 3, 3, 3, 3);
      const v128_t pairs[4] = {wasm_i16x8_shuffle(corner, above, 0, 8, 0, 8, 0, 8, 0, 8), wasm_i16x8_shuffle(above, above, 1, 2, 1, 2, 1, 2, 1, 2), pair_up(last, upper).low,
                               pair_up(lower, wasm_i16x8_splat(1)).low};
      wide sums = wide_splat(0);
      UNROLLED for (int i = 0; i < 4; ++i) sums = wide_add(sums, (wide){wasm_i32x4_dot_i16x8(pairs[i], weights[i].low), wasm_i32x4_dot_i16x8(pairs[i], weights[i].high)});
      const v128_t result = clamp_lanes(shift_down(sums, 4), wasm_i16x8_splat(0), wasm_i16x8_splat((int16_t)BITDEPTH_MAX));
      store_up_to(dst + x, result, 4);
      store_up_to(dst + PXSTRIDE(stride) + x, wasm_i64x2_shuffle(result, result, 1, 1), 4);
      corner = last;
      upper = wasm_i16x8_shuffle(result, result, 3, 3, 3, 3, 3, 3, 3, 3);
      lower = wasm_i16x8_shuffle(result, result, 7, 7, 7, 7, 7, 7, 7, 7);
    }
  }
}

// A byte of `idx` has two indices.
static decl_pal_pred_fn(from_palette) {
  const v128_t colours = load_8(pal);
  ROLLED for (int y = 0; y < h; ++y, dst += PXSTRIDE(stride), idx += w / 2) {
    ROLLED for (int x = 0; x < w; x += 8) {
      const v128_t bytes = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(idx + x / 2));
      const v128_t indices = pair_up(wasm_v128_and(bytes, wasm_i16x8_splat(7)), wasm_u16x8_shr(bytes, 4)).low;
      store_up_to(dst + x, wasm_i8x16_swizzle(colours, wasm_i16x8_add(wasm_i16x8_mul(indices, wasm_i16x8_splat(0x202)), wasm_i16x8_splat(0x100))), w);
    }
  }
}

void bitfn(__wrap_dav1d_intra_pred_dsp_init)(Dav1dIntraPredDSPContext* functions) {
  *functions = (Dav1dIntraPredDSPContext){
      .intra_pred = {[DC_PRED] = of_both, [TOP_DC_PRED] = of_top, [LEFT_DC_PRED] = of_left, [DC_128_PRED] = of_neither, [VERT_PRED] = vertical, [HOR_PRED] = horizontal,
                     [PAETH_PRED] = paeth, [SMOOTH_PRED] = smooth, [SMOOTH_V_PRED] = smooth_down, [SMOOTH_H_PRED] = smooth_across, [FILTER_PRED] = recursive,
                     [Z1_PRED] = bitfn(predict_from_top), [Z2_PRED] = bitfn(predict_from_both), [Z3_PRED] = bitfn(predict_from_left)},
      .cfl_ac = {luma_420, luma_422, luma_444},
      .cfl_pred = {[DC_PRED] = of_both_with_luma, [TOP_DC_PRED] = of_top_with_luma, [LEFT_DC_PRED] = of_left_with_luma, [DC_128_PRED] = of_neither_with_luma},
      .pal_pred = from_palette,
  };
}
