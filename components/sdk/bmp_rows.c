// Turns a BMP's rows into pixels.

#include <stddef.h>

#include "components/sdk/bmp_reader.h"

static const uint32_t kOpaque = 0xff000000;

static void read_indexed(const bmp_reader* bmp, const uint8_t* row, bmp_pixel* restrict pixels) {
  const uint32_t depth = bmp->depth, mask = (1u << depth) - 1;
  for (uint32_t x = 0, bit = 0; x < bmp->width; ++x, bit += depth) {
    pixels[x] = bmp->palette[row[bit / 8] >> (8 - depth - bit % 8) & mask];
  }
}

static uint32_t sample_bits(const bmp_reader* bmp, const uint8_t* row, size_t x) { return bmp->depth == 16 ? load_le16(row + 2 * x) : load_le32(row + 4 * x); }

static void read_bit_fields(const bmp_reader* bmp, const uint8_t* row, bmp_pixel* restrict pixels) {
  for (uint32_t x = 0; x < bmp->width; ++x) pixels[x] = bmp->masks[3] ? 0 : kOpaque;
  for (uint32_t channel = 0; channel < 4; ++channel) {
    const uint32_t mask = bmp->masks[channel];
    if (!mask) continue;
    // The mask is also the channel's largest value, in place.
    for (size_t x = 0; x < bmp->width; ++x) {
      const uint64_t value = mask & sample_bits(bmp, row, x);
      pixels[x] |= (uint32_t)((value * 255 + mask / 2) / mask) << 8 * channel;
    }
  }
}

// Tests for a byte to each channel, with green second and any alpha last.
static bool has_blue_at(const bmp_reader* bmp, uint32_t blue) {
  const uint32_t* const masks = bmp->masks;
  return bmp->depth == 32 && masks[0] == blue && masks[1] == 0xff00 && masks[2] == (blue ^ 0xff00ff) && (masks[3] == kOpaque || !masks[3]);
}

static void read_rgba(const uint8_t* row, size_t width, uint32_t missing_alpha, bmp_pixel* restrict pixels) {
  typedef uint8_t bytes __attribute__((vector_size(16)));
  typedef uint32_t words __attribute__((vector_size(16)));
  size_t x = 0;
  for (; x + 4 <= width; x += 4) {
    bytes four;
    __builtin_memcpy(&four, row + 4 * x, sizeof four);
    const words swapped = missing_alpha | (words)__builtin_shufflevector(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    __builtin_memcpy(pixels + x, &swapped, sizeof swapped);
  }
  for (; x < width; ++x) pixels[x] = missing_alpha | (uint32_t)row[4 * x + 3] << 24 | load_be32(row + 4 * x) >> 8;
}

static uint32_t stored_index(const bmp_reader* bmp, uint32_t y) { return bmp->top_down ? y : bmp->height - 1 - y; }

static const uint8_t* row_at(const bmp_reader* bmp, uint32_t y) { return bmp->rows + (size_t)stored_index(bmp, y) * bmp->stride; }

bool bmp_has_row(const bmp_reader* bmp, uint32_t y) { return stored_index(bmp, y) < bmp->stored_rows; }

bool bmp_may_have_alpha(const bmp_reader* bmp) { return bmp->masks[3]; }

bool bmp_take_black(bmp_reader* bmp) {
  const bool has_black = bmp->colours == kImageCmyk && !bmp->masks[3] && (has_blue_at(bmp, 0xff) || has_blue_at(bmp, 0xff0000));
  if (has_black) bmp->masks[3] = kOpaque;
  return has_black;
}

bool bmp_row_fits_bytes(const bmp_reader* bmp, uint32_t y) {
  for (uint32_t channel = 0; channel < 4; ++channel) {
    const uint32_t mask = bmp->masks[channel];
    if (__builtin_popcount(mask) <= 8) continue;
    const uint32_t shift = (uint32_t)__builtin_ctz(mask);
    for (size_t x = 0; x < bmp->width; ++x) {
      if (!image_fits_byte((sample_bits(bmp, row_at(bmp, y), x) & mask) >> shift, mask >> shift)) return false;
    }
  }
  return true;
}

void bmp_read_row(const bmp_reader* bmp, uint32_t y, bmp_pixel* restrict pixels) {
  const uint8_t* const row = row_at(bmp, y);
  const size_t width = bmp->width;
  const uint32_t missing_alpha = kOpaque ^ bmp->masks[3];
  if (bmp->depth <= 8) {
    read_indexed(bmp, row, pixels);
  } else if (bmp->depth == 24) {
    // Reads the byte before each pixel, since the one after the last may not exist.
    for (size_t x = 0; x < width; ++x) pixels[x] = kOpaque | load_le32(row + 3 * x - 1) >> 8;
  } else if (has_blue_at(bmp, 0xff)) {
    for (size_t x = 0; x < width; ++x) pixels[x] = missing_alpha | load_le32(row + 4 * x);
  } else if (has_blue_at(bmp, 0xff0000)) {
    read_rgba(row, width, missing_alpha, pixels);
  } else {
    read_bit_fields(bmp, row, pixels);
  }
}
