// scanlines.h. Pixels of 8-bit samples come straight from the filters.
//
// The high and the low bytes of 16-bit samples are unfiltered as two such pictures. Bytes that hold indices, or several
// gray samples, are unfiltered as gray pixels and then looked up.

#include <string.h>

#include "components/kernels/libpng/filters.h"
#include "components/kernels/libpng/scanlines.h"
#include "components/kernels/simd128.h"
#include "wasm_rules/libs/guard/guard.h"

enum { kPiece = 16 };
static const uint32_t kOpaque = 0xff000000;

struct sample_format {
  uint32_t depth;
  plane_layout layout;  // Without its width.
  bool has_table, has_key;
  uint32_t high_key, low_key;  // The transparent colour's bytes, as opaque pixels.
  uint32_t table[256];
};

struct scanlines {
  const sample_format* format;
  uint32_t width;
  plane_layout layout;
  bool has_begun;
  uint8_t *above, *low_above;  // Copies of the last row.
  uint8_t* spare;              // A batch of low bytes or indices, as pixels.
  uint8_t* halves;             // A batch of filtered rows, with one byte of each sample.
};

static uint32_t pixel_of(uint32_t red, uint32_t green, uint32_t blue, bool red_first) {
  return kOpaque | (red & 255) << (red_first ? 0 : 16) | (green & 255) << 8 | (blue & 255) << (red_first ? 16 : 0);
}

NEVER_INLINE SMALL sample_format* sample_format_new(png_structp png, png_infop info, bool red_first) {
  const uint32_t type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info), channels = png_get_channels(png, info);
  const uint8_t is_rgb = channels >= 3, first = is_rgb && !red_first ? 2 : 0, alpha = type & PNG_COLOR_MASK_ALPHA ? (uint8_t)(channels - 1) : kNoByte;
  sample_format* const format = wasm_guard_malloc(sizeof *format);
  *format = (sample_format){depth, {0, channels, {first, is_rgb, is_rgb ? 2 - first : 0, alpha}}, .has_table = type == PNG_COLOR_TYPE_PALETTE || depth < 8};

  png_bytep alphas = NULL;
  png_color_16p key = NULL;
  int alpha_count = 0;
  const bool has_transparency = png_get_tRNS(png, info, &alphas, &alpha_count, &key);
  if (type == PNG_COLOR_TYPE_PALETTE) {
    png_colorp colours = NULL;
    int count = 0;
    png_get_PLTE(png, info, &colours, &count);
    for (int i = 0; i < 256; ++i) format->table[i] = i < count ? pixel_of(colours[i].red, colours[i].green, colours[i].blue, red_first) : kOpaque;
    for (int i = 0; i < alpha_count; ++i) format->table[i] ^= (uint32_t)(uint8_t)~alphas[i] << 24;
  } else if (depth < 8) {
    const uint32_t white = (1u << depth) - 1;
    for (uint32_t i = 0; i <= white; ++i) format->table[i] = kOpaque | 0xffffff / white * i;
    if (has_transparency) format->table[key->gray & white] ^= kOpaque;
  } else if (has_transparency) {
    const uint32_t red = is_rgb ? key->red : key->gray, green = is_rgb ? key->green : key->gray, blue = is_rgb ? key->blue : key->gray;
    format->has_key = true;
    format->high_key = pixel_of(red >> 8, green >> 8, blue >> 8, red_first);
    format->low_key = pixel_of(red, green, blue, red_first);
  }
  return format;
}

static size_t stored_row_size(const plane_layout* layout) { return 1 + (size_t)layout->width * layout->stored_size; }

static void* allocate(bool is_needed, size_t size) { return is_needed ? wasm_guard_malloc(size + kPiece) : NULL; }

NEVER_INLINE SMALL scanlines* scanlines_new(const sample_format* format, uint32_t width, uint32_t height) {
  plane_layout layout = format->layout;
  layout.width = format->depth < 8 ? (uint32_t)(((uint64_t)width * format->depth + 7) / 8) : width;
  const size_t stride = (size_t)4 * layout.width, batch = height < kScanlineBatch ? height : kScanlineBatch;
  const bool is_deep = format->depth == 16;
  scanlines* const lines = wasm_guard_malloc(sizeof *lines);
  *lines = (scanlines){format, width, layout, .above = allocate(height > batch, stride), .low_above = allocate(height > batch && is_deep, stride),
                       .spare = allocate(is_deep || format->has_table, batch * stride), .halves = allocate(is_deep, batch * stored_row_size(&layout))};
  return lines;
}

NEVER_INLINE SMALL void scanlines_free(scanlines* lines) {
  void* const blocks[] = {lines->halves, lines->spare, lines->low_above, lines->above, lines};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; ++i) wasm_guard_free(blocks[i]);
}

NEVER_INLINE static void unfilter(const scanlines* lines, const uint8_t* filtered, uint32_t count, uint8_t* above, uint8_t* out) {
  const size_t stride = (size_t)4 * lines->layout.width;
  unfilter_rows(&lines->layout, filtered, count, lines->has_begun ? above : NULL, out);
  if (above) memcpy(above, out + (count - 1) * stride, stride);
}

// Keeps each row's filter, and the first or the second byte of each sample.
NEVER_INLINE static void halve_rows(const uint8_t* filtered, size_t half_size, uint32_t count, uint32_t byte, uint8_t* out) {
  ROLLED for (; count; --count, filtered += 2 * half_size - 1, out += half_size) {
    *out = *filtered;
    ROLLED for (size_t i = 1; i < half_size; i += 8) {
      const v128_t bytes = wasm_v128_and(wasm_u16x8_shr(wasm_v128_load(filtered + 2 * i - 1), 8 * byte), wasm_i16x8_splat(255));
      wasm_v128_store64_lane(out + i, wasm_u8x16_narrow_i16x8(bytes, bytes), 0);
    }
  }
}

// Returns bytes that are 0 where the samples are exact.
ALWAYS_INLINE v128_t round_pixels(const sample_format* format, uint8_t* pixels, const uint8_t* lows) {
  const v128_t high = wasm_v128_load(pixels), low = wasm_v128_load(lows), half = wasm_u8x16_splat(128);
  const v128_t up = wasm_u8x16_gt(wasm_u8x16_sub_sat(low, high), half), down = wasm_u8x16_gt(wasm_u8x16_sub_sat(high, low), half);
  const v128_t is_key = wasm_v128_and(wasm_i32x4_eq(high, wasm_u32x4_splat(format->high_key)), wasm_i32x4_eq(low, wasm_u32x4_splat(format->low_key)));
  const v128_t cleared = wasm_v128_and(is_key, wasm_u32x4_splat(format->has_key ? kOpaque : 0));
  wasm_v128_store(pixels, wasm_v128_andnot(wasm_i8x16_add(wasm_i8x16_sub(high, up), down), cleared));
  return wasm_v128_xor(high, low);
}

// Returns whether all were exact.
NEVER_INLINE static bool round_samples(const sample_format* format, uint8_t* pixels, const uint8_t* lows, size_t size) {
  v128_t errors = wasm_i32x4_splat(0);
  ROLLED for (; size >= kPiece; size -= kPiece, pixels += kPiece, lows += kPiece) errors = wasm_v128_or(errors, round_pixels(format, pixels, lows));
  uint8_t last[2][kPiece] = {0};
  memcpy(last[0], pixels, size);
  memcpy(last[1], lows, size);
  errors = wasm_v128_or(errors, round_pixels(format, last[0], last[1]));
  memcpy(pixels, last[0], size);
  return !wasm_v128_any_true(errors);
}

NEVER_INLINE static void clear_key(uint8_t* pixels, size_t size, uint32_t key) {
  ROLLED for (const uint8_t* const end = pixels + size; pixels < end; pixels += 4) {
    uint32_t pixel;
    memcpy(&pixel, pixels, sizeof pixel);
    pixels[3] = pixel == key ? 0 : 255;
  }
}

NEVER_INLINE static void look_up(const sample_format* format, const uint8_t* bytes, uint32_t width, uint8_t* pixels) {
  const uint32_t depth = format->depth, *const table = format->table;
  uint32_t x = 0;
  if (depth == 8) {
    ROLLED for (; x + 4 <= width; x += 4, bytes += 16, pixels += 16) {
      UNROLLED for (int i = 3; i >= 0; --i) memcpy(pixels + 4 * i, table + bytes[4 * i], 4);
    }
  }
  const uint32_t mask = (1u << depth) - 1;
  ROLLED for (uint32_t bit = 0; x < width; ++x, bit += depth, pixels += 4) memcpy(pixels, table + (bytes[bit / 8 * 4] >> (8 - depth - bit % 8) & mask), 4);
}

bool scanlines_decode(scanlines* lines, const uint8_t* filtered, uint32_t count, uint8_t* pixels) {
  const sample_format* const format = lines->format;
  const size_t stride = (size_t)4 * lines->width;
  bool is_exact = true;
  if (format->has_table) {
    unfilter(lines, filtered, count, lines->above, lines->spare);
    ROLLED for (size_t y = 0; y < count; ++y) look_up(format, lines->spare + y * 4 * lines->layout.width, lines->width, pixels + y * stride);
  } else if (format->depth == 16) {
    ROLLED for (uint32_t is_low = 0; is_low < 2; ++is_low) {
      halve_rows(filtered, stored_row_size(&lines->layout), count, is_low, lines->halves);
      unfilter(lines, lines->halves, count, is_low ? lines->low_above : lines->above, is_low ? lines->spare : pixels);
    }
    is_exact = round_samples(format, pixels, lines->spare, count * stride);
  } else {
    unfilter(lines, filtered, count, lines->above, pixels);
    if (format->has_key) clear_key(pixels, count * stride, format->low_key);
  }
  lines->has_begun = true;
  return is_exact;
}
