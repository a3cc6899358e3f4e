// The one option that the adapter gives by name, without libaom's parser of them all.

#include <string.h>

#include "aom/aomcx.h"

aom_codec_err_t __wrap_aom_codec_set_option(aom_codec_ctx_t* codec, const char* name, const char* value) {
  return strcmp(name, "tune") || strcmp(value, "ssim") ? AOM_CODEC_INCAPABLE : aom_codec_control(codec, AOME_SET_TUNING, AOM_TUNE_SSIM);
}
