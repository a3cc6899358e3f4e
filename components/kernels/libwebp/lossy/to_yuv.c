// Takes the place of libwebp's two conversions from ARGB, by --wrap. The plain one is here: luma by vector, and
// chroma from sums in which one 64-bit addition serves three channels.

#include <math.h>

#include "components/kernels/libwebp/lossy/pixel_groups.h"
#include "src/enc/vp8i_enc.h"

// Chroma is averaged on a scale of 12 bits, with a gamma of 0.8. The way back is linear between knots.
enum { kLinearMost = 4095, kKnotBits = 9, kKnots = 33 };
static uint64_t to_linear[3][256];  // In the channel's own 16 bits.
static uint16_t from_sum_of_four[4 * kLinearMost + 1];

static void fill_tables(void) {
  if (to_linear[0][255]) return;
  const double gamma = 0.8;
  for (int value = 0; value < 256; ++value) {
    const uint64_t linear = (uint64_t)(pow(1. / 255. * value, gamma) * kLinearMost + .5);
    for (int channel = 0; channel < 3; ++channel) to_linear[channel][value] = linear << 16 * channel;
  }
  int knots[kKnots];
  for (int i = 0; i < kKnots; ++i) knots[i] = (int)(255. * pow(128. / kLinearMost * i, 1. / gamma) + .5);
  for (int sum = 0; sum <= 4 * kLinearMost; ++sum) {
    const int* const knot = &knots[sum >> kKnotBits];
    from_sum_of_four[sum] = (uint16_t)(((knot[0] << kKnotBits) + (knot[1] - knot[0]) * (sum % (1 << kKnotBits)) + 64) >> 7);
  }
}

ALWAYS_INLINE uint64_t sum_of_two(const uint32_t pixels[2]) {
  const uint8_t* const bytes = (const uint8_t*)pixels;
  uint64_t sum = 0;
  UNROLLED for (int channel = kRed; channel >= kBlue; --channel) {
    sum += to_linear[channel][bytes[4 + channel]] + to_linear[channel][bytes[channel]];
  }
  return sum;
}

// Where alpha varies, each pixel of a square counts by its alpha.
NEVER_INLINE static void weigh_by_alpha(const uint32_t* upper, const uint32_t* lower, lanes colour[3]) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const uint32_t square[4] = {upper[2 * lane], upper[2 * lane + 1], lower[2 * lane], lower[2 * lane + 1]};
    uint32_t all_alpha = 0, sums[3] = {0};
    for (int i = 0; i < 4; ++i) {
      all_alpha += square[i] >> 24;
      UNROLLED for (int channel = 0; channel < 3; ++channel) {
        sums[channel] += (square[i] >> 24) * (uint32_t)to_linear[0][square[i] >> 8 * channel & 255];
      }
    }
    if (all_alpha == 0 || all_alpha == 4 * 255) continue;
    for (int channel = 0; channel < 3; ++channel) {
      colour[channel].lane[lane] = (int16_t)from_sum_of_four[sums[channel] * ((1u << 19) / all_alpha) >> 17];
    }
  }
}

NEVER_INLINE static void convert_rows(const WebPPicture* picture, int pair) {
  const row_pair rows = row_pair_at(picture, pair);
  for (int x = 0; x < rows.width; x += kGroupWidth) {
    uint32_t spare[2][kGroupWidth];
    const uint32_t* const pixels[2] = {group_pixels(&rows, 0, x, spare[0]), group_pixels(&rows, 1, x, spare[1])};
    lanes colour[3];
    for (int lane = 0; lane < kLanes; ++lane) {
      const uint64_t sums = sum_of_two(pixels[0] + 2 * lane) + sum_of_two(pixels[1] + 2 * lane);
      UNROLLED for (int channel = 0; channel < 3; ++channel) {
        colour[channel].lane[lane] = (int16_t)from_sum_of_four[(uint16_t)(sums >> 16 * channel)];
      }
    }
    v128_t in_all_alphas = splat(255), in_any_alpha = splat(0);
    UNROLLED for (int row = 0; row < 2; ++row) {
      lanes channels[2][4];
      split_channels(pixels[row], channels);
      store_luma(&rows, row, x, luma_of(channels[0], 0), luma_of(channels[1], 0));
      in_all_alphas = wasm_v128_and(in_all_alphas, wasm_v128_and(channels[0][kAlpha].all, channels[1][kAlpha].all));
      in_any_alpha = wasm_v128_or(in_any_alpha, wasm_v128_or(channels[0][kAlpha].all, channels[1][kAlpha].all));
    }
    // Some square is neither opaque nor wholly clear.
    if (picture->a && wasm_v128_any_true(wasm_v128_and(sub(splat(255), in_all_alphas), wasm_i16x8_ne(in_any_alpha, splat(0))))) {
      weigh_by_alpha(pixels[0], pixels[1], colour);
    }
    store_chroma(&rows, x, colour);
  }
}

static bool is_opaque_row(const uint32_t* pixels, int width) {
  v128_t all = splat(-1);
  int x = 0;
  for (; x + 8 <= width; x += 8) all = wasm_v128_and(all, wasm_v128_and(wasm_v128_load(pixels + x + 4), wasm_v128_load(pixels + x)));
  for (; x < width; ++x) all = wasm_v128_and(all, wasm_u32x4_splat(pixels[x]));
  return wasm_i32x4_all_true(wasm_u32x4_ge(all, wasm_u32x4_splat(0xff000000)));
}

NEVER_INLINE static void copy_alpha(const WebPPicture* picture, int y) {
  const uint32_t* const pixels = picture->argb + y * picture->argb_stride;
  uint8_t* const to = picture->a + y * picture->a_stride;
  for (int x = 0, width = picture->width; x < width; ++x) to[x] = pixels[x] >> 24;
}

static int convert(WebPPicture* picture, bool is_sharp) {
  enum { kLeastSharpSide = 4 };
  if (!picture->argb) return WebPEncodingSetError(picture, VP8_ENC_ERROR_NULL_PARAMETER);
  bool is_opaque = true;
  for (int y = 0; is_opaque && y < picture->height; ++y) {
    is_opaque = is_opaque_row(picture->argb + y * picture->argb_stride, picture->width);
  }
  picture->colorspace = is_opaque ? WEBP_YUV420 : WEBP_YUV420A;
  picture->use_argb = false;
  if (!WebPPictureAllocYUVA(picture)) return false;
  for (int y = 0; !is_opaque && y < picture->height; ++y) copy_alpha(picture, y);
  if (is_sharp && picture->width >= kLeastSharpSide && picture->height >= kLeastSharpSide) {
    sharp_yuv_convert(picture);
  } else {
    fill_tables();
    for (int pair = 0; 2 * pair < picture->height; ++pair) convert_rows(picture, pair);
  }
  return true;
}

int __wrap_WebPPictureSharpARGBToYUVA(WebPPicture* picture) { return convert(picture, true); }

int __wrap_WebPPictureARGBToYUVADithered(WebPPicture* picture, WebPEncCSP colorspace, float dithering) {
  if (colorspace != WEBP_YUV420 || dithering != 0) return WebPEncodingSetError(picture, VP8_ENC_ERROR_INVALID_CONFIGURATION);
  return convert(picture, false);
}

// No caller gives the lossless coder YUV, and the way back from it is 7 KB of code.
int __wrap_WebPPictureYUVAToARGB(WebPPicture* picture) { return WebPEncodingSetError(picture, VP8_ENC_ERROR_INVALID_CONFIGURATION); }
