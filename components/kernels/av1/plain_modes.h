// The intra predictions that have no angle, which libaom and dav1d both need. Include pixels.h first.
#ifndef COMPONENTS_KERNELS_AV1_PLAIN_MODES_H_
#define COMPONENTS_KERNELS_AV1_PLAIN_MODES_H_

// The pixel beside row y is left[y * kLeftStep], and top[-1] is the corner. Define that constant first.
#define BLOCK_AND_EDGES pixel *to, ptrdiff_t stride, const pixel *top, const pixel *left, int width, int height

ALWAYS_INLINE v128_t splat_pixel(int value) { return kIsDeep ? wasm_i16x8_splat((int16_t)value) : wasm_i8x16_splat((int8_t)value); }

ALWAYS_INLINE void store_bytes(void* to, v128_t bytes, int size) {
  if (size == 4) {
    wasm_v128_store32_lane(to, bytes, 0);
  } else if (size == 8) {
    wasm_v128_store64_lane(to, bytes, 0);
  } else {
    wasm_v128_store(to, bytes);
  }
}

// Fills a strip of up to 16 bytes across with `bytes`, or with each row's pixel of `left` if that is given.
ALWAYS_INLINE void fill_strip(pixel* to, ptrdiff_t stride, v128_t bytes, const pixel* left, int size, int height) {
  ROLLED for (int y = 0; y < height; y += 4) {
    UNROLLED for (int i = 0; i < 4; ++i, to += stride) store_bytes(to, left ? splat_pixel(left[(y + i) * kLeftStep]) : bytes, size);
  }
}

ALWAYS_INLINE void fill_block(pixel* to, ptrdiff_t stride, int value, const pixel* top, const pixel* left, int width, int height) {
  enum { kStrip = 16 / sizeof(pixel) };
  if (width == kStrip / 4) return fill_strip(to, stride, top ? wasm_v128_load32_zero(top) : splat_pixel(value), left, 4, height);
  if (width == kStrip / 2) return fill_strip(to, stride, top ? wasm_v128_load64_zero(top) : splat_pixel(value), left, 8, height);
  ROLLED for (int x = 0; x < width; x += kStrip) fill_strip(to + x, stride, top ? wasm_v128_load(top + x) : splat_pixel(value), left, 16, height);
}

NEVER_INLINE static void predict_flat(pixel* to, ptrdiff_t stride, int value, int width, int height) { fill_block(to, stride, value, NULL, NULL, width, height); }

NEVER_INLINE static void predict_v(pixel* to, ptrdiff_t stride, const pixel* top, int width, int height) {
  if (top) fill_block(to, stride, 0, top, NULL, width, height);
}

NEVER_INLINE static void predict_h(pixel* to, ptrdiff_t stride, const pixel* left, int width, int height) {
  if (left) fill_block(to, stride, 0, NULL, left, width, height);
}

ALWAYS_INLINE v128_t add_edge(v128_t sums, const pixel* edge, int count) {
  if (count == 4) return wasm_i16x8_add(sums, load_4(edge));
  ROLLED for (int i = 0; i < count; i += 8) sums = wasm_i16x8_add(sums, load_8(edge + i));
  return sums;
}

// A width or a height of 0 leaves that edge out.
NEVER_INLINE static int mean_of_edges(const pixel* top, const pixel* left, int width, int height) {
  const v128_t sums = add_edge(add_edge(wasm_i16x8_splat(0), top, width), kLeftStep < 0 ? left + 1 - height : left, height);
  const uint32_t count = (uint32_t)(width + height);
  return (int)(((uint32_t)sum_of_4(wasm_u32x4_extadd_pairwise_u16x8(sums)) + count / 2) / count);
}

NEVER_INLINE static void predict_paeth(BLOCK_AND_EDGES) {
  const v128_t corner = wasm_i16x8_splat(top[-1]);
  ROLLED for (int x = 0; x < width; x += 8) {
    const v128_t above = load_up_to(top + x, width), rise = wasm_i16x8_sub(above, corner), from_left = wasm_i16x8_abs(rise);
    ROLLED for (int y = 0; y < height; ++y) {
      const v128_t beside = wasm_i16x8_splat(left[y * kLeftStep]), run = wasm_i16x8_sub(beside, corner);
      const v128_t from_top = wasm_i16x8_abs(run), from_corner = wasm_i16x8_abs(wasm_i16x8_add(rise, run));
      const v128_t other = wasm_v128_bitselect(corner, above, wasm_i16x8_gt(from_top, from_corner));
      store_up_to(to + y * stride + x, wasm_v128_bitselect(other, beside, wasm_i16x8_gt(from_left, wasm_i16x8_min(from_top, from_corner))), width);
    }
  }
}

// The weights of each side from 4 up follow each other. Of the two halves of the result, `down` are blended downwards and the others across.
NEVER_INLINE static void predict_smooth(BLOCK_AND_EDGES, const uint8_t* weights, int down) {
  const int across = 2 - down, bottom = left[(height - 1) * kLeftStep], right = top[width - 1];
  const wide base = wide_splat((down * bottom + across * right + 1) << 8);
  ROLLED for (int x = 0; x < width; x += 8) {
    const v128_t rise = wasm_i16x8_mul(wasm_i16x8_sub(load_up_to(top + x, width), wasm_i16x8_splat((int16_t)bottom)), wasm_i16x8_splat((int16_t)down));
    const wide columns = pair_up(rise, wasm_i16x8_mul(wasm_u16x8_load8x8(weights + width - 4 + x), wasm_i16x8_splat((int16_t)across)));
    ROLLED for (int y = 0; y < height; ++y) {
      const v128_t row = wasm_u32x4_splat((uint32_t)(left[y * kLeftStep] - right) << 16 | weights[height - 4 + y]);
      const wide sums = wide_add(base, (wide){wasm_i32x4_dot_i16x8(columns.low, row), wasm_i32x4_dot_i16x8(columns.high, row)});
      store_up_to(to + y * stride + x, shift_down(sums, 9), width);
    }
  }
}

#endif
