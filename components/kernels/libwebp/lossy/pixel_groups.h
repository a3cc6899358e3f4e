// Both conversions to YUV work on groups of eight 2x2 squares, one square to a lane.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_PIXEL_GROUPS_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_PIXEL_GROUPS_H_

#include <string.h>

#include "components/kernels/libwebp/lossy/lanes.h"
#include "src/webp/encode.h"

enum { kGroupWidth = 2 * kLanes };
enum { kBlue, kGreen, kRed, kAlpha };

// Two rows of a picture, and where their YUV goes. A last row that has no partner stands for both.
typedef struct {
  const uint32_t* pixels[2];
  uint8_t *y[2], *u, *v;
  int width;
} row_pair;

ALWAYS_INLINE row_pair row_pair_at(const WebPPicture* picture, int pair) {
  const size_t upper = 2 * (size_t)pair, lower = upper + (2 * pair + 1 < picture->height), chroma = (size_t)pair * picture->uv_stride;
  return (row_pair){{picture->argb + upper * picture->argb_stride, picture->argb + lower * picture->argb_stride},
                    {picture->y + upper * picture->y_stride, picture->y + lower * picture->y_stride},
                    picture->u + chroma,
                    picture->v + chroma,
                    picture->width};
}

NEVER_INLINE static const uint32_t* pad_group(const uint32_t* pixels, int count, uint32_t padded[kGroupWidth]) {
  for (int i = 0; i < kGroupWidth; ++i) padded[i] = pixels[i < count ? i : count - 1];
  return padded;
}

// Returns a group's pixels in one row. Past the picture's edge the last pixel repeats, in `spare`.
ALWAYS_INLINE const uint32_t* group_pixels(const row_pair* rows, int row, int x, uint32_t spare[kGroupWidth]) {
  const uint32_t* const pixels = rows->pixels[row] + x;
  return __builtin_expect(x + kGroupWidth <= rows->width, true) ? pixels : pad_group(pixels, rows->width - x, spare);
}

// Splits a row of a group into the channels of its even pixels, and those of its odd ones.
ALWAYS_INLINE void split_channels(const uint32_t pixels[kGroupWidth], lanes channels[2][4]) {
  const v128_t d = wasm_v128_load(pixels + 12), c = wasm_v128_load(pixels + 8), b = wasm_v128_load(pixels + 4), a = wasm_v128_load(pixels);
  spread_bytes(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(c, d, 0, 2, 4, 6), channels[0]);
  spread_bytes(wasm_i32x4_shuffle(a, b, 1, 3, 5, 7), wasm_i32x4_shuffle(c, d, 1, 3, 5, 7), channels[1]);
}

// The format's matrix, times 65536, for channels with `extra_bits` below the point. Green's weight is split to fit 16 bits.
ALWAYS_INLINE v128_t weigh_channels(const lanes colour[3], int blue, int green, int red, int offset, int extra_bits) {
  const wide start = wide_splat((2 * offset + 1) << (15 + extra_bits));
  const wide some = add_products(start, pair_up(colour[kBlue].all, colour[kGreen].all), blue, green / 2);
  return shift_down(add_products(some, pair_up(colour[kRed].all, colour[kGreen].all), red, green - green / 2), 16 + extra_bits);
}

ALWAYS_INLINE v128_t luma_of(const lanes colour[3], int extra_bits) { return weigh_channels(colour, 6420, 33059, 16839, 16, extra_bits); }

NEVER_INLINE static void store_some(uint8_t* to, v128_t bytes, int count) { memcpy(to, &bytes, (size_t)count); }

// Stores `size` bytes, or as many as there is room for.
ALWAYS_INLINE void store_bytes(uint8_t* to, v128_t bytes, int size, int room) {
  if (__builtin_expect(room < size, false)) store_some(to, bytes, room);
  else if (size == kLanes) wasm_v128_store64_lane(to, bytes, 0);
  else wasm_v128_store(to, bytes);
}

ALWAYS_INLINE void store_luma(const row_pair* rows, int row, int x, v128_t even, v128_t odd) {
  store_bytes(rows->y[row] + x, wasm_v128_or(even, wasm_i16x8_shl(odd, 8)), kGroupWidth, rows->width - x);
}

// The colours have two extra bits.
ALWAYS_INLINE void store_chroma(const row_pair* rows, int x, const lanes colour[3]) {
  const v128_t u = weigh_channels(colour, 28800, -19081, -9719, 128, 2), v = weigh_channels(colour, -4684, -24116, 28800, 128, 2);
  store_bytes(rows->u + x / 2, wasm_u8x16_narrow_i16x8(u, u), kLanes, (rows->width + 1 - x) / 2);
  store_bytes(rows->v + x / 2, wasm_u8x16_narrow_i16x8(v, v), kLanes, (rows->width + 1 - x) / 2);
}

// Fills the picture's Y, U and V planes as libsharpyuv does.
void sharp_yuv_convert(const WebPPicture* picture);

#endif
