// The intra predictions. libaom wants a function for each size of those that have no angle.

#include "components/kernels/aom/library.h"
// It needs the macros of the other headers.
#include "aom_dsp/intrapred_common.h"

enum { kLeftStep = 1 };
#include "components/kernels/av1/angled_modes.h"
#include "components/kernels/av1/plain_modes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define MODE(name, width, height, call) \
  void aom_##name##_predictor_##width##x##height##_simd128(uint8_t* to, ptrdiff_t stride, const uint8_t* top, const uint8_t* left) { call; }

#define MODES(W, H)                                                                     \
  MODE(dc, W, H, predict_flat(to, stride, mean_of_edges(top, left, W, H), W, H))        \
  MODE(dc_top, W, H, predict_flat(to, stride, mean_of_edges(top, left, W, 0), W, H))    \
  MODE(dc_left, W, H, predict_flat(to, stride, mean_of_edges(top, left, 0, H), W, H))   \
  MODE(dc_128, W, H, predict_flat(to, stride, 128, W, H))                               \
  MODE(v, W, H, predict_v(to, stride, top, W, H))                                       \
  MODE(h, W, H, predict_h(to, stride, left, W, H))                                      \
  MODE(paeth, W, H, predict_paeth(to, stride, top, left, W, H))                         \
  MODE(smooth, W, H, predict_smooth(to, stride, top, left, W, H, smooth_weights, 1))    \
  MODE(smooth_v, W, H, predict_smooth(to, stride, top, left, W, H, smooth_weights, 2))  \
  MODE(smooth_h, W, H, predict_smooth(to, stride, top, left, W, H, smooth_weights, 0))

TRANSFORM_SIZES(MODES)

// libaom has already smoothed or doubled the `count` pixels, and the corner lies one pixel before them.
NEVER_INLINE static void widen_edge(edge* e, const uint8_t* from, int count, int is_doubled, int beyond) {
  from -= 1 << is_doubled;
  e->is_doubled = is_doubled;
  e->last = count << is_doubled;
  ROLLED for (int i = 0; i <= e->last; i += 8) wasm_v128_store(samples_of(e) + i, load_8(from + i));
  if (beyond) repeat(samples_of(e) + e->last, from[e->last], beyond + 16);
}

#define BLOCK uint8_t *to, ptrdiff_t stride, int width, int height, const uint8_t *above, const uint8_t *beside

void av1_dr_prediction_z1_simd128(BLOCK, int is_doubled, int across, int down) {
  edge top;
  widen_edge(&top, above, width + height, is_doubled, width);
  project_top(to, stride, width, height, &top, across);
}

void av1_dr_prediction_z2_simd128(BLOCK, int is_top_doubled, int is_left_doubled, int across, int down) {
  edge top, left;
  widen_edge(&top, above, width, is_top_doubled, 0);
  widen_edge(&left, beside, height, is_left_doubled, 0);
  project_both(to, stride, width, height, &top, across, &left, down);
}

void av1_dr_prediction_z3_simd128(BLOCK, int is_doubled, int across, int down) {
  edge left;
  widen_edge(&left, beside, width + height, is_doubled, height);
  project_left(to, stride, width, height, &left, down);
}
