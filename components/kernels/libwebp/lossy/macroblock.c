// Moves pixels between the iterator's rows and the lanes of macroblock.h, and predicts from the edges there.

#include "components/kernels/libwebp/lossy/macroblock.h"

#include <string.h>

NEVER_INLINE void macroblock_import(VP8EncIterator* it) {
  const WebPPicture* const picture = it->enc->pic;
  if (16 * it->x + 16 > picture->width || 16 * it->y + 16 > picture->height) {
    VP8IteratorImport(it, NULL);
    return;
  }
  const int stride = picture->y_stride, chroma_stride = picture->uv_stride, chroma_at = 8 * (it->y * chroma_stride + it->x);
  const uint8_t *const luma = picture->y + 16 * (it->y * stride + it->x);
  const uint8_t *const u = picture->u + chroma_at, *const v = picture->v + chroma_at;
  uint8_t* const to = it->yuv_in;
  UNROLLED for (int y = 15; y >= 0; --y) wasm_v128_store(to + Y_OFF_ENC + y * BPS, wasm_v128_load(luma + y * stride));
  UNROLLED for (int y = 0; y < 8; ++y) {
    memcpy(to + U_OFF_ENC + y * BPS, u + y * chroma_stride, 8);
    memcpy(to + V_OFF_ENC + y * BPS, v + y * chroma_stride, 8);
  }
}

ALWAYS_INLINE v128_t two_halves(const uint8_t* low, const uint8_t* high) {
  return wasm_v128_load64_lane(high, wasm_v128_load64_zero(low), 1);
}

ALWAYS_INLINE uint32_t sum_of_bytes(v128_t bytes) { return sum_of_lanes(wasm_u16x8_extadd_pairwise_u8x16(bytes)); }

// The mean of those edges that are inside the picture, each of 1 << log_side pixels.
ALWAYS_INLINE int edge_mean(const VP8EncIterator* it, v128_t above, v128_t left, int log_side) {
  if (!it->x && !it->y) return 128;
  return (int)(sum_of_bytes(it->y ? above : left) + sum_of_bytes(it->x ? left : above) + (1 << log_side)) >> (log_side + 1);
}

ALWAYS_INLINE v128_t by_plane(int u, int v) { return wasm_i16x8_shuffle(splat(u), splat(v), 0, 1, 2, 3, 8, 9, 10, 11); }

NEVER_INLINE void macroblock_spread(macroblock* restrict self, const VP8EncIterator* restrict it) {
  CHECK_BOUNDS_ONCE(self);
  const uint8_t *const luma = it->yuv_in + Y_OFF_ENC, *const u = it->yuv_in + U_OFF_ENC, *const v = it->yuv_in + V_OFF_ENC;
  for (int y = 0; y < 4; ++y) {
    const int upper = y * BPS, lower = upper + 4 * BPS;
    UNROLLED for (int half = kLowerLuma; half >= kUpperLuma; --half) {
      const uint8_t* const rows = luma + half * 8 * BPS;
      spread_bytes(wasm_v128_load(rows + upper), wasm_v128_load(rows + lower), self->source[half].pixels + 4 * y);
    }
    spread_bytes(two_halves(u + upper, u + lower), two_halves(v + upper, v + lower), self->source[kBothChroma].pixels + 4 * y);
  }

  const v128_t above = wasm_v128_load(it->y_top), mean = splat(edge_mean(it, above, wasm_v128_load(it->y_left), 4));
  UNROLLED for (int half = kUpperLuma; half <= kLowerLuma; ++half) {
    part_edges* const edges = &self->edges[half];
    spread_bytes(above, above, edges->above);
    spread_bytes(wasm_v128_load32_splat(it->y_left + 8 * half), wasm_v128_load32_splat(it->y_left + 8 * half + 4), edges->left);
    edges->corner.all = splat(it->y_left[-1]);
    edges->mean.all = mean;
  }

  part_edges* const edges = &self->edges[kBothChroma];
  const v128_t u_left = wasm_v128_load64_zero(it->u_left), v_left = wasm_v128_load64_zero(it->v_left);
  spread_bytes(wasm_v128_load64_splat(it->uv_top), wasm_v128_load64_splat(it->uv_top + 8), edges->above);
  spread_bytes(wasm_i32x4_shuffle(u_left, u_left, 0, 0, 1, 1), wasm_i32x4_shuffle(v_left, v_left, 0, 0, 1, 1), edges->left);
  edges->corner.all = by_plane(it->u_left[-1], it->v_left[-1]);
  edges->mean.all = by_plane(edge_mean(it, wasm_v128_load64_zero(it->uv_top), u_left, 3),
                             edge_mean(it, wasm_v128_load64_zero(it->uv_top + 8), v_left, 3));
}

NEVER_INLINE void macroblock_predict(const part_edges* restrict edges, int mode, batch* restrict blocks) {
  CHECK_BOUNDS_ONCE(edges);
  CHECK_BOUNDS_ONCE(blocks);
  lanes* const to = blocks->prediction;
  if (mode == DC_PRED) {
    UNROLLED for (int i = 0; i < 16; ++i) to[i].all = edges->mean.all;
  } else if (mode == V_PRED) {
    UNROLLED for (int i = 0; i < 16; ++i) to[i].all = edges->above[i % 4].all;
  } else if (mode == H_PRED) {
    UNROLLED for (int i = 0; i < 16; ++i) to[i].all = edges->left[i / 4].all;
  } else {
    UNROLLED for (int i = 0; i < 16; ++i) {
      to[i].all = clamp(add(edges->above[i % 4].all, sub(edges->left[i / 4].all, edges->corner.all)), 255);
    }
  }
}

// Undoes spread_bytes.
ALWAYS_INLINE wide gather_bytes(const lanes* bytes, int stride) {
  return pair_up(wasm_v128_or(bytes[0].all, wasm_i16x8_shl(bytes[stride].all, 8)),
                 wasm_v128_or(bytes[2 * stride].all, wasm_i16x8_shl(bytes[3 * stride].all, 8)));
}

ALWAYS_INLINE wide last_columns(const lanes pixels[16]) { return gather_bytes(pixels + 3, 4); }
ALWAYS_INLINE wide last_rows(const lanes pixels[16]) { return gather_bytes(pixels + 12, 1); }
ALWAYS_INLINE v128_t odd_words(v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 1, 3, 5, 7); }

void macroblock_find_rim(const lanes upper[16], const lanes lower[16], luma_rim* rim) {
  const wide first = last_columns(upper), second = last_columns(lower);
  wasm_v128_store(rim->bottom, last_rows(lower).high);
  wasm_v128_store(rim->right, odd_words(odd_words(first.low, first.high), odd_words(second.low, second.high)));
}

void macroblock_pass_on(VP8EncIterator* it, const luma_rim* rim, const lanes chroma[16]) {
  it->y_left[-1] = it->y_top[15];
  it->u_left[-1] = it->uv_top[7];
  it->v_left[-1] = it->uv_top[15];
  wasm_v128_store(it->y_left, wasm_v128_load(rim->right));
  wasm_v128_store(it->y_top, wasm_v128_load(rim->bottom));
  const wide columns = last_columns(chroma), rows = last_rows(chroma);
  const v128_t right = odd_words(columns.low, columns.high);
  wasm_v128_store64_lane(it->u_left, right, 0);
  wasm_v128_store64_lane(it->v_left, right, 1);
  wasm_v128_store(it->uv_top, wasm_i64x2_shuffle(rows.low, rows.high, 1, 3));
}
