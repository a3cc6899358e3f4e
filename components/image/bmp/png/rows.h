// Packs, filters and compresses a picture's rows, or a sample of them.
#ifndef COMPONENTS_IMAGE_BMP_PNG_ROWS_H_
#define COMPONENTS_IMAGE_BMP_PNG_ROWS_H_

#include "components/image/bmp/png/deflater.h"
#include "components/image/bmp/png/filters.h"
#include "components/image/bmp/png/form.h"

typedef struct {
  const bmp_reader* bmp;
  png_form direct;  // The form that needs no palette.
  png_palette palette;
  deflater* deflater;
  uint32_t* pixels;
  uint8_t* packed[2];
} png_source;

typedef struct {
  png_form form;
  png_filter filter;
  uint32_t depth;  // As in match_rules.
} png_method;

// Strips that are spread evenly over the picture.
typedef struct {
  uint32_t strips, rows_each;
  uint32_t left_out;  // Rows at the end of each.
} png_sample;

// Surveys the picture. Call it within image_guard.
void png_source_open(png_source* source, const bmp_reader* bmp);

// Returns the end of the zlib stream. It throws if that would pass `end`.
uint8_t* png_compress_rows(png_source* source, png_method method, png_sample sample, uint8_t* out, uint8_t* end);

#endif
