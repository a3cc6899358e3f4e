// Decodes one compressed picture, which is a PNG's default image or one of its frames. Call it within image_guard.
#ifndef COMPONENTS_IMAGE_PNG_RASTER_H_
#define COMPONENTS_IMAGE_PNG_RASTER_H_

#include "components/image/png/image_data.h"

typedef struct {
  image_data data;
  inflater* stream;
  scanlines* lines;
  uint32_t rows_left;
} png_raster;

// The raster must then stay where it is.
void raster_open(png_raster* raster, image_data data);

// How many rows the next read needs room for: a few, all of an interlaced picture, or 0 when there are no more.
uint32_t raster_batch(const png_raster* raster);

// Writes packed rows, and returns how many. Only a lenient decoding gives fewer than the batch.
uint32_t raster_read(png_raster* raster, uint8_t* pixels);

#endif
