// Opens a file with libavif, and says why it is refused. Call these within image_guard.
#ifndef COMPONENTS_IMAGE_AVIF_FILE_H_
#define COMPONENTS_IMAGE_AVIF_FILE_H_

#include "avif/avif.h"
#include "components/image/avif/outline.h"
#include "components/sdk/decoding.h"

typedef struct {
  avifIO input;
  const image_decoding* decoding;
  avifDecoder* decoder;  // Its image has all but the planes.
  avif_outline outline;
  uint32_t last_read;  // The offset of what libavif asked for last.
  bool has_met_end;
} avif_file;

// The file must stay where it is from then on.
void avif_open(avif_file* file, const image_decoding* decoding);

// Gives the decoder's image its planes, and returns how many rows they have. Only a lenient decoding may lack some.
uint32_t avif_decode(avif_file* file, uint32_t frame);

#endif
