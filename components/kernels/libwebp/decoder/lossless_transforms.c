// Upstream calls through a pointer for each tile, and makes a pass over 16 rows for each transform. Here a row stays in the cache.

#include "components/kernels/libwebp/decoder/lossless_transforms.h"

#include <stdbool.h>

#include "components/kernels/simd128.h"
#include "src/dsp/lossless_common.h"

static inline v128_t add(v128_t a, v128_t b) { return wasm_i8x16_add(a, b); }

static inline v128_t excess(v128_t a, v128_t b) { return wasm_u8x16_sub_sat(a, b); }

// Rounded down.
static inline v128_t mean(v128_t a, v128_t b) { return wasm_i8x16_sub(wasm_u8x16_avgr(a, b), wasm_v128_and(wasm_v128_xor(a, b), wasm_i8x16_splat(1))); }

static inline v128_t half(v128_t a) { return wasm_v128_and(wasm_u16x8_shr(a, 1), wasm_i8x16_splat(127)); }

static inline v128_t distance(v128_t a, v128_t b) {
  return wasm_i32x4_extadd_pairwise_i16x8(wasm_u16x8_extadd_pairwise_u8x16(wasm_v128_or(excess(a, b), excess(b, a))));
}

// The modes of the format's section 4.1, for four pixels.
ALWAYS_INLINE v128_t predict(int mode, v128_t left, v128_t corner, v128_t top, v128_t right) {
  switch (mode) {
    case 2: return top;
    case 3: return right;
    case 4: return corner;
    case 5: return mean(mean(left, right), top);
    case 6: return mean(left, corner);
    case 7: return mean(left, top);
    case 8: return mean(corner, top);
    case 9: return mean(top, right);
    case 10: return mean(mean(left, corner), mean(top, right));
    case 11: return wasm_v128_bitselect(left, top, wasm_i32x4_gt(distance(left, corner), distance(top, corner)));
    case 12: return excess(wasm_u8x16_add_sat(left, excess(top, corner)), excess(corner, top));
    case 13: {
      const v128_t middle = mean(left, top);
      return excess(wasm_u8x16_add_sat(middle, half(excess(middle, corner))), half(excess(corner, middle)));
    }
    default: return wasm_u32x4_splat(ARGB_BLACK);
  }
}

static inline v128_t lefts_of(v128_t before, v128_t four) { return wasm_i32x4_shuffle(before, four, 3, 4, 5, 6); }

// It may write three pixels past `end`.
ALWAYS_INLINE void add_predictions(int mode, const uint32_t* in, const uint32_t* above, uint32_t* out, int x, int end) {
  const bool needs_left = mode >= 10 || (mode >= 5 && mode <= 7);
  const v128_t zero = wasm_i32x4_splat(0);
  v128_t before = wasm_v128_load32_splat(out + x - 1);
  ROLLED do {
    const v128_t right = wasm_v128_load(above + x + 1), top = wasm_v128_load(above + x), corner = wasm_v128_load(above + x - 1);
    const v128_t residuals = wasm_v128_load(in + x);
    v128_t four;
    if (mode == 1) {
      four = add(residuals, lefts_of(zero, residuals));
      four = add(add(four, wasm_i32x4_shuffle(zero, four, 2, 3, 4, 5)), wasm_i32x4_shuffle(before, before, 3, 3, 3, 3));
    } else {
      // Each round makes one more pixel right. If the first leaves its guess as it was, which is the row above, all four are.
      four = add(residuals, predict(mode, lefts_of(before, top), corner, top, right));
      if (needs_left && wasm_v128_any_true(wasm_v128_xor(four, top))) {
        UNROLLED for (int round = 1; round < 4; ++round) four = add(residuals, predict(mode, lefts_of(before, four), corner, top, right));
      }
    }
    wasm_v128_store(out + x, before = four);
  } while ((x += 4) < end);
}

static const uint32_t* tiles_of(const VP8LTransform* t, int y) { return t->data + (y >> t->bits) * (int)VP8LSubSampleSize((uint32_t)t->xsize, (uint32_t)t->bits); }

NEVER_INLINE static void undo_prediction(const VP8LTransform* t, int y, const uint32_t* in, uint32_t* above, uint32_t* out) {
  const uint32_t* tile = tiles_of(t, y);
  const int width = t->xsize, last_in_tile = (1 << t->bits) - 1;
  // The last pixel's neighbour above and to the right is the first of its own row.
  above[width] = out[0] = VP8LAddPixels(in[0], y ? above[0] : ARGB_BLACK);
  for (int x = 1, end; x < width; x = end) {
    end = (x | last_in_tile) < width ? (x | last_in_tile) + 1 : width;
#define MODE(mode) \
  case mode: add_predictions(mode, in, above, out, x, end); break
    switch (y ? *tile++ >> 8 & 15 : 1) {
      MODE(1); MODE(2); MODE(3); MODE(4); MODE(5); MODE(6); MODE(7); MODE(8); MODE(9); MODE(10); MODE(11); MODE(12); MODE(13);
      default: add_predictions(0, in, above, out, x, end);
    }
#undef MODE
  }
}

// Each pixel's green, in the places of its blue and red.
static inline v128_t greens_of(v128_t four) { return wasm_i8x16_swizzle(four, wasm_i8x16_make(1, -1, 1, -1, 5, -1, 5, -1, 9, -1, 9, -1, 13, -1, 13, -1)); }

static inline v128_t signed_low_bytes(v128_t a) { return wasm_i16x8_shr(wasm_i16x8_shl(a, 8), 8); }

NEVER_INLINE static void undo_cross_colour(const VP8LTransform* t, int y, const uint32_t* in, uint32_t* out) {
  const uint32_t* tile = tiles_of(t, y);
  const int width = t->xsize, side = 1 << t->bits;
  for (int x = 0; x < width; ++tile) {
    // A tile's bytes are green's share in red, green's in blue, and red's in blue. Times 8, a product's high byte is what to add.
    const v128_t shares = wasm_i16x8_shl(wasm_i16x8_extend_low_i8x16(wasm_v128_load32_zero(tile)), 3);
    const v128_t of_green = wasm_i16x8_shuffle(shares, shares, 1, 0, 1, 0, 1, 0, 1, 0), of_red = wasm_i16x8_shuffle(shares, shares, 2, 2, 2, 2, 2, 2, 2, 2);
    const int end = x + side < width ? x + side : width;
    ROLLED do {
      v128_t four = wasm_v128_load(in + x);
      four = add(four, wasm_u16x8_shr(wasm_i16x8_mul(signed_low_bytes(greens_of(four)), of_green), 8));
      wasm_v128_store(out + x, add(four, wasm_u32x4_shr(wasm_i16x8_mul(signed_low_bytes(four), of_red), 24)));
    } while ((x += 4) < end);
  }
}

NEVER_INLINE static void look_up(const VP8LTransform* t, const uint32_t* bundles, const uint32_t* in, uint32_t* out) {
  const int bits = t->bits;
  const uint32_t* const end = out + t->xsize;
  if (bits) {
    ROLLED for (; out < end; out += 1 << bits) {
      const uint32_t* const colours = bundles + ((*in++ >> 8 & 255) << bits);
      if (bits == 3) wasm_v128_store(out + 4, wasm_v128_load(colours + 4));
      wasm_v128_store(out, wasm_v128_load(colours));
    }
    return;
  }
  v128_t last = wasm_v128_not(wasm_v128_load(in)), colours = last;
  ROLLED for (; out < end; in += 4, out += 4) {
    const v128_t indices = wasm_v128_load(in);
    if (wasm_v128_any_true(wasm_v128_xor(indices, last))) {
      const uint8_t* const greens = (const uint8_t*)in + 1;
      colours = wasm_u32x4_make(bundles[greens[0]], bundles[greens[4]], bundles[greens[8]], bundles[greens[12]]);
      last = indices;
    }
    wasm_v128_store(out, colours);
  }
}

// Returns the pixels in the order of `places`, with green added to the bytes that `greens` has it in.
static inline v128_t arrange(const uint32_t* in, v128_t places, v128_t greens) {
  const v128_t four = wasm_v128_load(in);
  return add(wasm_i8x16_swizzle(four, places), wasm_v128_and(greens_of(four), greens));
}

NEVER_INLINE static void write_pixels(const uint32_t* in, int width, bool adds_green, bool red_first, uint8_t* out) {
  const v128_t places = red_first ? wasm_i8x16_make(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15)
                                  : wasm_i8x16_make(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const v128_t greens = wasm_i32x4_splat(-adds_green);
  int x = 0;
#pragma GCC unroll 2
  for (; x + 4 <= width; x += 4) wasm_v128_store(out + 4 * x, arrange(in + x, places, greens));
  ROLLED for (; x < width; ++x) wasm_v128_store32_lane(out + 4 * x, arrange(in + x, places, greens), 0);
}

NEVER_INLINE static void write_greens(const uint32_t* in, int width, uint8_t* out) {
  int x = 0;
  ROLLED for (; x + 16 <= width; x += 16) {
    v128_t greens[4];
    UNROLLED for (int i = 3; i >= 0; --i) greens[i] = wasm_u32x4_shr(wasm_i32x4_shl(wasm_v128_load(in + x + 4 * i), 16), 24);
    wasm_v128_store(out + x, wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(greens[0], greens[1]), wasm_i16x8_narrow_i32x4(greens[2], greens[3])));
  }
  ROLLED for (; x < width; ++x) out[x] = (uint8_t)(in[x] >> 8);
}

void undo_transforms(const inverse_transforms* inverse, int y, const uint32_t* row, uint8_t* out) {
  bool adds_green = false;
  for (int i = inverse->decoder->next_transform - 1; i >= 0; --i) {
    const VP8LTransform* const t = inverse->decoder->transforms + i;
    if (t->type == PREDICTOR_TRANSFORM) {
      undo_prediction(t, y, row, inverse->predicted[~y & 1], inverse->predicted[y & 1]);
      row = inverse->predicted[y & 1];
    } else if (t->type == CROSS_COLOR_TRANSFORM) {
      undo_cross_colour(t, y, row, inverse->coloured);
      row = inverse->coloured;
    } else if (t->type == COLOR_INDEXING_TRANSFORM) {
      look_up(t, inverse->bundles, row, inverse->looked_up);
      row = inverse->looked_up;
    } else if (i > 0) {
      write_pixels(row, t->xsize, true, false, (uint8_t*)inverse->greened);
      row = inverse->greened;
    } else {
      adds_green = true;
    }
  }
  if (inverse->format == kGreenOnly) {
    write_greens(row, inverse->width, out);
  } else {
    write_pixels(row, inverse->width, adds_green, inverse->format == kRedFirst, out);
  }
}

static uint32_t* bundles_of(const VP8LTransform* t) {
  const uint32_t count = 256u << t->bits, index_bits = 8u >> t->bits;
  uint32_t* const bundles = wasm_guard_malloc((count + kRowSlack) * sizeof *bundles);
  for (uint32_t i = 0; i < count; ++i) bundles[i] = t->data[i >> t->bits >> (i * index_bits % 8) & ((1u << index_bits) - 1)];
  return bundles;
}

inverse_transforms prepare_transforms(const VP8LDecoder* decoder, int width, row_format format) {
  const size_t stride = ((size_t)width + kRowSlack + 3) & ~(size_t)3;
  uint32_t* const rows = wasm_guard_calloc(5 * stride, sizeof *rows);
  inverse_transforms inverse = {decoder, width, format, rows, rows + stride, rows + 2 * stride, {rows + 3 * stride, rows + 4 * stride}, NULL};
  for (int i = 0; i < decoder->next_transform; ++i) {
    if (decoder->transforms[i].type == COLOR_INDEXING_TRANSFORM) inverse.bundles = bundles_of(decoder->transforms + i);
  }
  return inverse;
}

// Upstream's transforms are then not linked.
void __wrap_VP8LDspInit(void) {}
