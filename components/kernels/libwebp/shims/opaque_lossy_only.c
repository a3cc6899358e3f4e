// Takes the place of alpha_enc.c and vp8l_enc.c, so that the lossless encoder is not linked.
// A picture with alpha, or a lossless configuration, is then an error.

#include "src/enc/vp8i_enc.h"
#include "src/enc/vp8li_enc.h"

void VP8EncInitAlpha(VP8Encoder* const enc) { enc->has_alpha = 0; }

int VP8EncStartAlpha(VP8Encoder* const enc) {
  return enc->pic->a == NULL || WebPEncodingSetError(enc->pic, VP8_ENC_ERROR_INVALID_CONFIGURATION);
}

int VP8EncFinishAlpha(VP8Encoder* const enc) { return enc->pic->a == NULL; }

int VP8EncDeleteAlpha(VP8Encoder* const enc) { return enc->alpha_data == NULL; }

int VP8LEncodeImage(const WebPConfig* const config, const WebPPicture* const picture) {
  (void)config;
  return WebPEncodingSetError(picture, VP8_ENC_ERROR_INVALID_CONFIGURATION);
}
