// Triangle-filter upsampling by 2x1 and 2x2, with the results of jdsample.c.
//
// An output is 3:1 of its nearest two samples, across and then down. The two outputs of a sample are made in the two
// bytes of one lane, so they need no interleaving.

#include "components/kernels/libjpeg_turbo/library.h"

enum { kStep = 8 };

typedef struct {
  v128_t left, right;
} halves;

// Reads kStep samples and one on each side, from the one before.
ALWAYS_INLINE halves blend_across(const JSAMPLE* before) {
  before = WITHOUT_ORIGIN(before);
  const v128_t next = wasm_u16x8_load8x8(before + 2), own = wasm_i16x8_mul(wasm_u16x8_load8x8(before + 1), wasm_i16x8_splat(3));
  return (halves){wasm_i16x8_add(own, wasm_u16x8_load8x8(before)), wasm_i16x8_add(own, next)};
}

ALWAYS_INLINE halves add(halves a, halves b) { return (halves){wasm_i16x8_add(a.left, b.left), wasm_i16x8_add(a.right, b.right)}; }

ALWAYS_INLINE halves scale(halves h, int16_t factor, int16_t left_bias, int16_t right_bias) {
  const v128_t f = wasm_i16x8_splat(factor);
  const halves bias = {wasm_i16x8_splat(left_bias), wasm_i16x8_splat(right_bias)};
  return add((halves){wasm_i16x8_mul(h.left, f), wasm_i16x8_mul(h.right, f)}, bias);
}

ALWAYS_INLINE void store_sixteenths(JSAMPLE* out, halves h) {
  wasm_v128_store(out, wasm_v128_or(wasm_u16x8_shr(h.left, 4), wasm_v128_and(wasm_i16x8_shl(h.right, 4), wasm_u16x8_splat(0xff00))));
}

// Makes the outputs of `width` samples, rounded up to steps. For 2x2, the inputs are the rows above, at and below.
ALWAYS_INLINE void upsample_steps(const JSAMPLE* const before[3], JSAMPLE* const out[2], size_t width, bool tall) {
  const JSAMPLE *const above = before[0], *const own = before[1], *const below = before[2];
  JSAMPLE *const upper = out[0], *const lower = out[1];
#pragma GCC unroll 1
  for (size_t x = 0; x < width; x += kStep) {
    if (tall) {
      const halves near = scale(blend_across(own + x), 3, 8, 7);
      store_sixteenths(upper + 2 * x, add(near, blend_across(above + x)));
      store_sixteenths(lower + 2 * x, add(near, blend_across(below + x)));
    } else {
      store_sixteenths(upper + 2 * x, scale(blend_across(own + x), 4, 4, 8));
    }
  }
}

// The first and last steps work on copies, in which the edge sample repeats. libjpeg pads its rows to whole steps.
ALWAYS_INLINE void upsample_row(JSAMPARRAY in, JSAMPARRAY out, int width, bool tall) {
  const int last_step = (width - 1) / kStep * kStep;
  for (int x = 0; x < width;) {
    const bool at_edge = x == 0 || x == last_step;
    JSAMPLE copies[3][kStep + 2];
    const JSAMPLE* before[3] = {0};
    for (int i = !tall; i <= 1 + tall; ++i) {
      for (int j = 0; at_edge && j < kStep + 2; ++j) copies[i][j] = in[i - 1][MAX(0, MIN(x + j - 1, width - 1))];
      before[i] = at_edge ? copies[i] : in[i - 1] + x - 1;
    }
    const int count = at_edge ? kStep : last_step - x;
    upsample_steps(before, (JSAMPLE* const[]){out[0] + 2 * x, out[tall] + 2 * x}, (size_t)count, tall);
    x += count;
  }
}

int jsimd_can_h2v1_fancy_upsample(void) { return 1; }

int jsimd_can_h2v2_fancy_upsample(void) { return 1; }

void jsimd_h2v1_fancy_upsample(j_decompress_ptr jpeg, jpeg_component_info* component, JSAMPARRAY in, JSAMPARRAY* out) {
  for (int row = 0; row < jpeg->max_v_samp_factor; ++row) upsample_row(in + row, *out + row, (int)component->downsampled_width, false);
}

void jsimd_h2v2_fancy_upsample(j_decompress_ptr jpeg, jpeg_component_info* component, JSAMPARRAY in, JSAMPARRAY* out) {
  for (int row = 0; 2 * row < jpeg->max_v_samp_factor; ++row) {
    upsample_row(in + row, *out + 2 * row, (int)component->downsampled_width, true);
  }
}
