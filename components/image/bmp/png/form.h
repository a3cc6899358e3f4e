// The ways in which a PNG can hold a picture's pixels with no loss.
#ifndef COMPONENTS_IMAGE_BMP_PNG_FORM_H_
#define COMPONENTS_IMAGE_BMP_PNG_FORM_H_

#include "components/sdk/bmp_reader.h"

// The bits of a colour type, and the one type that is not their sum.
enum { kPngColour = 2, kPngAlpha = 4, kPngIndexed = 3 };

// Rows are read and written a vector at a time, so every buffer of one has this many bytes to spare.
enum { kRowSlack = 32 };

typedef struct {
  uint8_t colour_type, depth;
} png_form;

typedef struct {
  uint32_t size;         // 0 if the picture has too many colours.
  uint32_t translucent;  // How many are not opaque. They come first.
  uint32_t colours[256];
  uint16_t slots[2048];  // A hash table of indices plus 1.
} png_palette;

// Returns the smallest form that needs no palette, and makes the palette. `pixels` is room for a row.
png_form png_survey(const bmp_reader* bmp, uint32_t* pixels, png_palette* palette);

png_form png_indexed_form(const png_palette* palette);

// The bytes of a pixel, which are at least 1.
static inline uint32_t png_pixel_size(png_form form) {
  return form.colour_type == kPngIndexed ? 1 : 1 + (form.colour_type & kPngColour) + !!(form.colour_type & kPngAlpha);
}

static inline uint32_t png_row_size(png_form form, uint32_t width) { return (uint32_t)(((uint64_t)width * png_pixel_size(form) * form.depth + 7) / 8); }

void png_pack_row(png_form form, const png_palette* palette, const uint32_t* pixels, uint32_t width, uint8_t* row);

#endif
