// Decodes a lossy stream to strips of luma and chroma. Call it within wasm_guard, which frees its memory.
#ifndef COMPONENTS_KERNELS_LIBWEBP_DECODER_LOSSY_H_
#define COMPONENTS_KERNELS_LIBWEBP_DECODER_LOSSY_H_

#include <stdbool.h>

#include "src/dec/vp8i_dec.h"

// As VP8Decode after VP8GetHeaders, with no alpha, crop or dithering. No partition may start with the byte 255.
bool lossy_decode(VP8Decoder* dec, VP8Io* io);

#endif
