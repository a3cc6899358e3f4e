// Copies a stripe and its margins for the filters of stripe.h, and their result back.

#include "components/kernels/dav1d/depth.h"
#include "components/kernels/dav1d/stripe.h"

// dav1d keeps two rows from above the stripe, and then at this row two from below it.
enum { kRowsBelowAt = 6 };

NEVER_INLINE static void gather(stripe* s, const pixel* pixels, ptrdiff_t stride, const pixel (*left)[4], const pixel* kept, enum LrEdgeFlags edges) {
  const int width = s->width, known = width + (edges & LR_HAVE_RIGHT ? kStripeMargin : 0);
  for (int y = -kStripeMargin; y < s->height + kStripeMargin; ++y) {
    const bool is_kept = y < 0 ? edges & LR_HAVE_TOP : y >= s->height && edges & LR_HAVE_BOTTOM;
    const int inner = iclip(y, 0, s->height - 1);
    const pixel* const row = !is_kept ? pixels + inner * stride : kept + (y < 0 ? y == -1 : kRowsBelowAt + (y > s->height)) * stride;
    const pixel* const before = is_kept ? row - kStripeMargin : left[inner] + 1;
    int16_t* const to = s->in[kStripeMargin + y] + kStripeMargin;
    UNROLLED for (int x = 0; x < kStripeMargin; ++x) to[x - kStripeMargin] = (int16_t)(edges & LR_HAVE_LEFT ? before[x] : row[0]);
    ROLLED for (int x = 0; x < known; x += 8) wasm_v128_store(to + x, load_8(row + x));
    UNROLLED for (int x = 0; x < 16; x += 8) wasm_v128_store(to + known + x, wasm_i16x8_splat((int16_t)row[known - 1]));
  }
}

NEVER_INLINE static void scatter(const stripe* s, pixel* to, ptrdiff_t stride) {
  ROLLED for (int y = 0; y < s->height; ++y, to += stride) {
    ROLLED for (int x = 0; x < s->width; x += 8) store_up_to(to + x, clamp_deep(wasm_v128_load(&s->out[y][x]), (1 << s->depth) - 1), 8);
  }
}

#define RESTORATION(name, call)                               \
  static decl_lr_filter_fn(name) {                            \
    stripe s;                                                 \
    s.width = w, s.height = h, s.depth = 8 + EXTRA_BITS;      \
    gather(&s, dst, PXSTRIDE(dst_stride), left, lpf, edges); \
    call;                                                     \
    scatter(&s, dst, PXSTRIDE(dst_stride));                   \
  }
RESTORATION(wiener, restore_by_wiener(&s, params))
RESTORATION(wide_boxes, restore_by_guides(&s, params->sgr.s0, 0, params))
RESTORATION(narrow_boxes, restore_by_guides(&s, 0, params->sgr.s1, params))
RESTORATION(both_boxes, restore_by_guides(&s, params->sgr.s0, params->sgr.s1, params))

void bitfn(__wrap_dav1d_loop_restoration_dsp_init)(Dav1dLoopRestorationDSPContext* functions, int depth) {
  (void)depth;
  *functions = (Dav1dLoopRestorationDSPContext){{wiener, wiener}, {wide_boxes, narrow_boxes, both_boxes}};
}
