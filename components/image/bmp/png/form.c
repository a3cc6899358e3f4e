#include "components/image/bmp/png/form.h"

#include <string.h>

#include "components/kernels/simd128.h"

enum { kSlotBits = 11 };
_Static_assert(sizeof(png_palette){0}.slots == sizeof(uint16_t) << kSlotBits, "a hash picks any slot");

// Returns the colour's slot, or the empty one where it belongs.
ALWAYS_INLINE uint32_t slot_of(const png_palette* palette, uint32_t colour) {
  uint32_t slot = colour * 0x9e3779b1 >> (32 - kSlotBits);
  while (palette->slots[slot] && palette->colours[palette->slots[slot] - 1] != colour) slot = (slot + 1) % (1 << kSlotBits);
  return slot;
}

ALWAYS_INLINE bool add_colour(png_palette* palette, uint32_t colour) {
  const uint32_t slot = slot_of(palette, colour);
  if (palette->slots[slot]) return true;
  if (palette->size == 256) return false;
  palette->colours[palette->size++] = colour;
  palette->slots[slot] = (uint16_t)palette->size;
  return true;
}

// Returns how many pixels from the first on are the same, which is at most `count`.
ALWAYS_INLINE uint32_t run_length(const uint32_t* pixels, uint32_t count) {
  if (pixels[1] != pixels[0]) return 1;
  const v128_t first = wasm_v128_load32_splat(pixels);
  for (uint32_t x = 0; x < count; x += 4) {
    const uint32_t others = wasm_i32x4_bitmask(wasm_i32x4_ne(first, wasm_v128_load(pixels + x)));
    if (!others) continue;
    x += (uint32_t)__builtin_ctz(others);
    return x < count ? x : count;
  }
  return count;
}

NEVER_INLINE static bool add_row(png_palette* palette, const uint32_t* pixels, uint32_t width) {
  for (uint32_t x = 0; x < width; x += run_length(pixels + x, width - x)) {
    if (!add_colour(palette, pixels[x])) return false;
  }
  return true;
}

// The chunk tRNS can end after the last colour that is not opaque.
SMALL static void put_translucent_first(png_palette* palette) {
  const png_palette found = *palette;
  memset(palette, 0, sizeof *palette);
  for (int opaque = 0; opaque < 2; ++opaque) {
    palette->translucent = palette->size;
    for (uint32_t i = 0; i < found.size; ++i) {
      if ((found.colours[i] >> 24 == 255) == opaque) add_colour(palette, found.colours[i]);
    }
  }
}

NEVER_INLINE static uint8_t colour_type_of(const uint32_t* pixels, uint32_t count) {
  uint32_t in_all = UINT32_MAX, tints = 0;
  for (uint32_t x = 0; x < count; ++x) in_all &= pixels[x], tints |= pixels[x] ^ pixels[x] >> 8;
  return (tints & 0xffff ? kPngColour : 0) | (in_all >> 24 == 255 ? 0 : kPngAlpha);
}

png_form png_survey(const bmp_reader* bmp, uint32_t* pixels, png_palette* palette) {
  // A gray type would need a gray profile.
  uint8_t type = bmp->profile.size ? kPngColour : 0;
  const uint8_t widest = kPngColour | (bmp_may_have_alpha(bmp) ? kPngAlpha : 0);
  bool has_few_colours = true;
  memset(palette, 0, sizeof *palette);
  for (uint32_t y = 0; y < bmp->height && (has_few_colours || type != widest); ++y) {
    bmp_read_row(bmp, y, pixels);
    has_few_colours = has_few_colours && add_row(palette, pixels, bmp->width);
    if (!has_few_colours) type |= colour_type_of(pixels, bmp->width);
  }
  type |= colour_type_of(palette->colours, palette->size);
  if (!has_few_colours) palette->size = 0;
  put_translucent_first(palette);
  return (png_form){type, 8};
}

png_form png_indexed_form(const png_palette* palette) {
  return (png_form){kPngIndexed, palette->size > 16 ? 8 : palette->size > 4 ? 4 : palette->size > 2 ? 2 : 1};
}

NEVER_INLINE static void find_indices(const png_palette* palette, const uint32_t* pixels, uint32_t width, uint8_t* row) {
  for (uint32_t x = 0; x < width;) {
    const v128_t index = wasm_u8x16_splat((uint8_t)(palette->slots[slot_of(palette, pixels[x])] - 1));
    const uint32_t end = x + run_length(pixels + x, width - x);
    for (; x < end; x += 16) wasm_v128_store(row + x, index);
    x = end;
  }
}

// Joins each two bytes, of `bits` bits each, into one.
NEVER_INLINE static void join_pairs(uint8_t* row, uint32_t size, uint32_t bits) {
  row[size] = 0;
  for (uint32_t i = 0; i < size; i += 16) {
    const v128_t pairs = wasm_v128_load(row + i), joined = wasm_v128_or(wasm_i16x8_shl(pairs, bits), wasm_u16x8_shr(pairs, 8));
    wasm_v128_store64_lane(row + i / 2, wasm_i8x16_shuffle(joined, joined, 0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14), 0);
  }
}

NEVER_INLINE static void pick_samples(uint32_t pixel_size, const uint32_t* pixels, uint32_t width, uint8_t* row) {
  static const uint8_t kPicks[4][16] = {
      {0, 4, 8, 12},
      {0, 3, 4, 7, 8, 11, 12, 15},
      {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12},
      {2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15},
  };
  const v128_t picks = wasm_v128_load(kPicks[pixel_size - 1]);
  for (uint32_t x = 0; x < width; x += 4, row += 4 * pixel_size) wasm_v128_store(row, wasm_i8x16_swizzle(wasm_v128_load(pixels + x), picks));
}

void png_pack_row(png_form form, const png_palette* palette, const uint32_t* pixels, uint32_t width, uint8_t* row) {
  if (form.colour_type != kPngIndexed) {
    pick_samples(png_pixel_size(form), pixels, width, row);
    return;
  }
  find_indices(palette, pixels, width, row);
  for (uint32_t bits = form.depth, size = width; bits < 8; bits *= 2, size = (size + 1) / 2) join_pairs(row, size, bits);
}
