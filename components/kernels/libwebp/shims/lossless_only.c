// Takes the place of analysis_enc.c. The first step of lossy coding then
// always fails, and LTO drops the steps after it.

#include "src/enc/vp8i_enc.h"

int VP8EncAnalyze(VP8Encoder* const enc) {
  (void)WebPEncodingSetError(enc->pic, VP8_ENC_ERROR_INVALID_CONFIGURATION);
  return 0;
}
