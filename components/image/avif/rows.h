// Turns the planes of a decoded picture into pixels, a row at a time. Call it within image_guard.
#ifndef COMPONENTS_IMAGE_AVIF_ROWS_H_
#define COMPONENTS_IMAGE_AVIF_ROWS_H_

#include "avif/avif.h"
#include "components/image/avif/outline.h"

// A byte of a pixel, in 32nds of a level, is the offset plus each line's sample times its gain over 2^15.
typedef struct {
  int16_t gains[3], offset;
} channel_mix;

typedef struct {
  const avifImage* image;
  avif_crop crop;
  channel_mix colours[3], alpha;
  bool is_plain;           // Whether all bytes have the same gain for luma, and the outer two lack one for chroma each.
  uint32_t first, second;  // The planes of chroma, in the order of the bytes that they give.
  uint16_t *lines[4], *chroma;
} avif_rows;

// Throws IMAGE_UNSUPPORTED for a matrix that is not linear.
avif_rows rows_of(const avifImage* image, avif_crop crop, bool red_first);

// Row 0 is the top of the crop.
void rows_convert(const avif_rows* rows, uint32_t y, uint8_t* pixels);

// Whether 8 bits hold every sample of the first `height` rows.
bool rows_fit_bytes(const avifImage* image, uint32_t height);

#endif
