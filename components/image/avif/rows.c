#include "components/image/avif/rows.h"

#include "avif/internal.h"
#include "components/kernels/simd128.h"
#include "components/sdk/guarded.h"

// A line has samples of any depth in the upper bits of 16, less 2^15.
enum { kLineBits = 16, kMiddle = 1 << 15, kFractionBits = 5, kLanes = 8 };

// How much of Y, U and V there is in blue, green and red.
typedef struct {
  float at[3][3];
} yuv_matrix;

SMALL static yuv_matrix matrix_of(const avifImage* image) {
  if (image->yuvFormat == AVIF_PIXEL_FORMAT_YUV400) return (yuv_matrix){{{1}, {1}, {1}}};
  switch (image->matrixCoefficients) {
    case AVIF_MATRIX_COEFFICIENTS_IDENTITY: return (yuv_matrix){{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}};
    case AVIF_MATRIX_COEFFICIENTS_YCGCO: return (yuv_matrix){{{1, -1, -1}, {1, 1, 0}, {1, -1, 1}}};
    case AVIF_MATRIX_COEFFICIENTS_BT709:
    case AVIF_MATRIX_COEFFICIENTS_UNSPECIFIED:
    case AVIF_MATRIX_COEFFICIENTS_FCC:
    case AVIF_MATRIX_COEFFICIENTS_BT470BG:
    case AVIF_MATRIX_COEFFICIENTS_BT601:
    case AVIF_MATRIX_COEFFICIENTS_SMPTE240:
    case AVIF_MATRIX_COEFFICIENTS_BT2020_NCL:
    case AVIF_MATRIX_COEFFICIENTS_CHROMA_DERIVED_NCL: break;
    default: wasm_throw(IMAGE_UNSUPPORTED);
  }
  float red, green, blue;
  avifCalcYUVCoefficients(image, &red, &green, &blue);
  const float u = 2 * (1 - blue), v = 2 * (1 - red);
  return (yuv_matrix){{{1, u, 0}, {1, -u * blue / green, -v * red / green}, {1, 0, v}}};
}

static int16_t nearest(float value) { return (int16_t)(value + __builtin_copysignf(0.5f, value)); }

SMALL static channel_mix mix_of(const float* shares, uint32_t depth, bool is_limited, bool has_chroma) {
  const float white = 255 << kFractionBits, full = (float)(((1u << depth) - 1) << (kLineBits - depth));
  channel_mix mix;
  float offset = 1 << kFractionBits >> 1;
  for (int plane = 0; plane < 3; ++plane) {
    const bool is_chroma = plane && has_chroma;
    const float range = !is_limited ? full : is_chroma ? 224 << 8 : 219 << 8, zero = is_chroma ? kMiddle : is_limited ? 16 << 8 : 0;
    const float gain = shares[plane] * white / range;
    mix.gains[plane] = nearest(gain * kMiddle);
    offset += gain * (kMiddle - zero);
  }
  mix.offset = nearest(offset);
  return mix;
}

SMALL avif_rows rows_of(const avifImage* image, avif_crop crop, bool red_first) {
  const yuv_matrix matrix = matrix_of(image);
  const bool is_rgb = matrix.at[0][0] == 0;
  avif_rows rows = {.image = image, .crop = crop, .first = red_first ? AVIF_CHAN_V : AVIF_CHAN_U, .second = red_first ? AVIF_CHAN_U : AVIF_CHAN_V};
  for (int byte = 0; byte < 3; ++byte) {
    const float* const shares = matrix.at[red_first ? 2 - byte : byte];
    rows.colours[byte] = mix_of((float[]){shares[0], shares[rows.first], shares[rows.second]}, image->depth, image->yuvRange == AVIF_RANGE_LIMITED, !is_rgb);
  }
  rows.alpha = mix_of((float[]){1, 0, 0}, image->depth, false, false);
  rows.is_plain = !is_rgb && !rows.colours[0].gains[2] && !rows.colours[2].gains[1];
  for (int i = 0; i < 4; ++i) rows.lines[i] = wasm_guard_calloc(image->width + 2 * kLanes, sizeof(uint16_t));
  rows.chroma = wasm_guard_calloc(image->width + 2 * kLanes, sizeof(uint16_t));
  return rows;
}

static const uint8_t* row_of(const avifImage* image, uint32_t plane, uint32_t y) { return avifImagePlane(image, (int)plane) + (size_t)y * avifImagePlaneRowBytes(image, (int)plane); }

// Writes (3 * near + far) * scale, with the bits of `flip` flipped.
NEVER_INLINE static void blend_rows(uint16_t* restrict line, const uint8_t* near, const uint8_t* far, uint32_t count, bool is_deep, uint16_t scale, uint16_t flip) {
  if (is_deep) {
    for (uint32_t x = 0; x < count; ++x) line[x] = (uint16_t)((3 * ((const uint16_t*)near)[x] + ((const uint16_t*)far)[x]) * scale) ^ flip;
  } else if (near == far) {
    for (uint32_t x = 0; x < count; ++x) line[x] = (uint16_t)(near[x] * (uint16_t)(4 * scale)) ^ flip;
  } else {
    for (uint32_t x = 0; x < count; ++x) line[x] = (uint16_t)((3 * near[x] + far[x]) * scale) ^ flip;
  }
}

// Each sample lies amid two pixels, and has three quarters of the say in each.
NEVER_INLINE static void widen_line(uint16_t* line, uint16_t* samples, uint32_t count) {
  samples[-1] = samples[0];
  samples[count] = samples[count - 1];
  const v128_t flip = wasm_u16x8_splat(kMiddle);
  for (const uint16_t* const end = samples + count; samples < end; samples += kLanes, line += 2 * kLanes) {
    const v128_t after = wasm_v128_load(samples + 1), here = wasm_v128_load(samples), near = wasm_i16x8_add(wasm_i16x8_add(here, here), wasm_i16x8_add(here, flip));
    const v128_t even = wasm_i16x8_add(near, wasm_v128_load(samples - 1)), odd = wasm_i16x8_add(near, after);
    wasm_v128_store(line + kLanes, wasm_i16x8_shuffle(even, odd, 4, 12, 5, 13, 6, 14, 7, 15));
    wasm_v128_store(line, wasm_i16x8_shuffle(even, odd, 0, 8, 1, 9, 2, 10, 3, 11));
  }
}

static void read_line(const avif_rows* rows, uint32_t plane, uint32_t y, uint16_t* line) {
  const avifImage* const image = rows->image;
  if (!avifImagePlane(image, (int)plane)) return;
  const bool is_chroma = plane == AVIF_CHAN_U || plane == AVIF_CHAN_V, is_deep = image->depth > 8;
  uint32_t near = y, far = y;
  if (is_chroma && image->yuvFormat == AVIF_PIXEL_FORMAT_YUV420) {
    near = y / 2;
    far = y % 2 ? near + (y + 1 < image->height) : near - (y > 0);
  }
  const uint8_t *const near_row = row_of(image, plane, near), *const far_row = row_of(image, plane, far);
  const uint16_t scale = (uint16_t)(1 << (kLineBits - 4 - image->depth));
  if (!is_chroma || image->yuvFormat == AVIF_PIXEL_FORMAT_YUV444) return blend_rows(line, near_row, far_row, image->width, is_deep, 4 * scale, kMiddle);
  blend_rows(rows->chroma + 1, near_row, far_row, (image->width + 1) / 2, is_deep, scale, 0);
  widen_line(line, rows->chroma + 1, (image->width + 1) / 2);
}

ALWAYS_INLINE v128_t plus(v128_t sum, v128_t samples, int16_t gain) { return wasm_i16x8_add(sum, wasm_i16x8_q15mulr_sat(samples, wasm_i16x8_splat(gain))); }

// Converts a whole number of vectors.
ALWAYS_INLINE void mix_lines(const avif_rows* rows, uint32_t from, uint32_t count, uint8_t* pixels, bool is_plain) {
  const channel_mix colours[3] = {rows->colours[0], rows->colours[1], rows->colours[2]}, alpha = rows->alpha;
  const uint16_t *const luma = rows->lines[0], *const first = rows->lines[1], *const second = rows->lines[2], *const opacity = rows->image->alphaPlane ? rows->lines[3] : NULL;
  ROLLED for (uint32_t x = from; x < from + count; x += kLanes, pixels += 4 * kLanes) {
    const v128_t samples[3] = {wasm_v128_load(luma + x), wasm_v128_load(first + x), wasm_v128_load(second + x)};
    v128_t bytes[4];
    UNROLLED for (int i = 0; i < 3; ++i) {
      v128_t sum = plus(wasm_i16x8_splat(colours[is_plain ? 0 : i].offset), samples[0], colours[is_plain ? 0 : i].gains[0]);
      if (!is_plain || i != 2) sum = plus(sum, samples[1], colours[i].gains[1]);
      if (!is_plain || i != 0) sum = plus(sum, samples[2], colours[i].gains[2]);
      bytes[i] = wasm_i16x8_shr(sum, kFractionBits);
    }
    bytes[3] = opacity ? wasm_i16x8_shr(plus(wasm_i16x8_splat(alpha.offset), wasm_v128_load(opacity + x), alpha.gains[0]), kFractionBits) : wasm_i16x8_splat(255);
    const v128_t even = wasm_u8x16_narrow_i16x8(bytes[0], bytes[2]), odd = wasm_u8x16_narrow_i16x8(bytes[1], bytes[3]);
    const v128_t low = wasm_i8x16_shuffle(even, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const v128_t high = wasm_i8x16_shuffle(even, odd, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    wasm_v128_store(pixels + 16, wasm_i16x8_shuffle(low, high, 4, 12, 5, 13, 6, 14, 7, 15));
    wasm_v128_store(pixels, wasm_i16x8_shuffle(low, high, 0, 8, 1, 9, 2, 10, 3, 11));
  }
}

NEVER_INLINE static void mix(const avif_rows* rows, uint32_t from, uint32_t count, uint8_t* pixels) {
  if (rows->is_plain) {
    mix_lines(rows, from, count, pixels, true);
  } else {
    mix_lines(rows, from, count, pixels, false);
  }
}

SMALL static void unpremultiply(uint8_t* pixels, uint32_t count) {
  for (; count; --count, pixels += 4) {
    const uint32_t alpha = pixels[3];
    for (int i = 0; i < 3 && alpha < 255; ++i) pixels[i] = (uint8_t)(!alpha ? 0 : pixels[i] >= alpha ? 255 : (pixels[i] * 255 + alpha / 2) / alpha);
  }
}

void rows_convert(const avif_rows* rows, uint32_t y, uint8_t* pixels) {
  const uint32_t planes[] = {AVIF_CHAN_Y, rows->first, rows->second, AVIF_CHAN_A}, width = rows->crop.width, whole = width & -kLanes;
  ROLLED for (int i = 0; i < 4; ++i) read_line(rows, planes[i], rows->crop.top + y, rows->lines[i]);
  mix(rows, rows->crop.left, whole, pixels);
  if (whole < width) {
    uint8_t rest[4 * kLanes];
    mix(rows, rows->crop.left + whole, kLanes, rest);
    __builtin_memcpy(pixels + 4 * whole, rest, 4 * (width - whole));
  }
  if (rows->image->alphaPlane && rows->image->alphaPremultiplied) unpremultiply(pixels, width);
}

SMALL bool rows_fit_bytes(const avifImage* image, uint32_t height) {
  for (int plane = AVIF_CHAN_Y; plane <= AVIF_CHAN_A && image->depth > 8; ++plane) {
    const uint32_t rows = (uint32_t)((uint64_t)avifImagePlaneHeight(image, plane) * height / image->height);
    for (uint32_t y = 0; y < rows && avifImagePlane(image, plane); ++y) {
      const uint16_t* const row = (const uint16_t*)row_of(image, (uint32_t)plane, y);
      for (uint32_t x = 0; x < avifImagePlaneWidth(image, plane); ++x) {
        if (!image_fits_byte(row[x], (1u << image->depth) - 1)) return false;
      }
    }
  }
  return true;
}
