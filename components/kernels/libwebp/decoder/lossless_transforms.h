// Undoes a lossless stream's transforms, a row at a time. Call it within wasm_guard.
#ifndef COMPONENTS_KERNELS_LIBWEBP_DECODER_LOSSLESS_TRANSFORMS_H_
#define COMPONENTS_KERNELS_LIBWEBP_DECODER_LOSSLESS_TRANSFORMS_H_

#include "src/dec/vp8li_dec.h"

// The pixels after a row that must be there. Their values do not matter.
enum { kRowSlack = 8 };

typedef enum { kBlueFirst, kRedFirst, kGreenOnly } row_format;

typedef struct {
  const VP8LDecoder* decoder;
  int width;
  row_format format;
  uint32_t *coloured, *greened, *looked_up, *predicted[2];  // Each transform has its own rows.
  uint32_t* bundles;                                        // For each byte of indices, its colours.
} inverse_transforms;

inverse_transforms prepare_transforms(const VP8LDecoder* decoder, int width, row_format format);

// Takes the rows in order. It writes nothing past the end of `out`.
void undo_transforms(const inverse_transforms* transforms, int y, const uint32_t* coded, uint8_t* out);

#endif
