// Reads the alpha plane of a lossy picture, a row at a time.
#ifndef COMPONENTS_IMAGE_WEBP_ALPHA_H_
#define COMPONENTS_IMAGE_WEBP_ALPHA_H_

#include "components/image/webp/container.h"
#include "components/kernels/libwebp/decoder/lossless.h"

typedef struct {
  lossless_reader lossless;
  const uint8_t* stored;  // The next row, if the plane is not compressed.
  uint32_t filter;
  uint8_t *row, *above;
  bool has_begun;
} alpha_reader;

// Returns false for a bad header.
bool alpha_open(alpha_reader* reader, const webp_frame* frame);

// Returns NULL at a fault, whose place `lossless` has.
const uint8_t* alpha_read_row(alpha_reader* reader);

#endif
