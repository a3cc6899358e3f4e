// Takes the place of alpha_enc.c, to code the alpha plane from where it lies and not from a copy, in the memory of alpha_memory.h.

#include "components/kernels/libwebp/lossy/alpha_memory.h"
#include "src/enc/vp8i_enc.h"

static uint32_t* picture_memory;

static int place_picture(WebPPicture* picture) {
  picture->argb = picture_memory;
  picture->argb_stride = picture->width;
  return 1;
}

#define WebPPictureAlloc place_picture
#define VP8EncStartAlpha upstream_start_alpha
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "src/enc/alpha_enc.c"
#pragma clang attribute pop
#undef VP8EncStartAlpha

int VP8EncStartAlpha(VP8Encoder* const encoder) {
  if (!encoder->has_alpha) return 1;
  const WebPConfig* const config = encoder->config;
  const WebPPicture* const picture = encoder->pic;
  if (config->alpha_quality != 100 || config->alpha_compression != 1 || config->alpha_filtering != 1 || !picture->argb) {
    return WebPEncodingSetError(picture, VP8_ENC_ERROR_INVALID_CONFIGURATION);
  }
  const size_t count = (size_t)picture->width * (size_t)picture->height;
  picture_memory = alpha_memory_open(picture->argb, count);
  VP8FiltersInit();
  size_t size = 0;
  const int ok = ApplyFiltersAndEncode(picture->a, picture->width, picture->height, count,
                                       ALPHA_LOSSLESS_COMPRESSION, WEBP_FILTER_FAST, 0, config->method, &encoder->alpha_data, &size, NULL);
  alpha_memory_close();
  encoder->alpha_data_size = (uint32_t)size;
  return ok || WebPEncodingSetError(picture, VP8_ENC_ERROR_OUT_OF_MEMORY);
}
