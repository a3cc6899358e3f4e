// Decodes a lossless stream a row at a time. Call it within wasm_guard, which frees its memory.
#ifndef COMPONENTS_KERNELS_LIBWEBP_DECODER_LOSSLESS_H_
#define COMPONENTS_KERNELS_LIBWEBP_DECODER_LOSSLESS_H_

#include <stdbool.h>

#include "src/dec/vp8li_dec.h"

typedef struct {
  // What the caller states.
  const uint8_t* data;
  uint32_t size;
  uint32_t alpha_width, alpha_height;  // Of an alpha plane, whose stream has no size and whose rows have a byte a pixel. Else 0.
  bool red_first;

  VP8LDecoder* decoder;  // After the bad header of an alpha plane, it may be NULL.
  struct lossless_state* state;
} lossless_reader;

// Each returns false at a fault.
bool lossless_open(lossless_reader* reader);
bool lossless_read_row(lossless_reader* reader, uint8_t* row);

// The byte at which a fault was found.
static inline const uint8_t* lossless_place(const lossless_reader* reader) {
  const VP8LBitReader* const bits = &reader->decoder->br;
  const size_t taken = (bits->pos < sizeof bits->val ? 0 : bits->pos - sizeof bits->val) + (size_t)bits->bit_pos / 8;
  return reader->data + (bits->eos || taken >= reader->size ? reader->size - 1 : taken);
}

#endif
