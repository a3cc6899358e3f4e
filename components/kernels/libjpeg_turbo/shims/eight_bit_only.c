// Takes the place of the 12- and 16-bit decoders and the colour quantizers.

#define JPEG_INTERNALS
#include "jinclude.h"
#include "jpeglib.h"

#define REFUSE(name) \
  void name(j_decompress_ptr jpeg) { ERREXIT(jpeg, JERR_NOT_COMPILED); }

#define REFUSE_CONTROLLER(name)                     \
  void name(j_decompress_ptr jpeg, boolean whole) { \
    (void)whole;                                    \
    ERREXIT(jpeg, JERR_NOT_COMPILED);               \
  }

#define REFUSE_DEPTH(prefix)                        \
  REFUSE(prefix##init_color_deconverter)            \
  REFUSE(prefix##init_lossless_decompressor)        \
  REFUSE(prefix##init_upsampler)                    \
  REFUSE_CONTROLLER(prefix##init_d_diff_controller) \
  REFUSE_CONTROLLER(prefix##init_d_main_controller) \
  REFUSE_CONTROLLER(prefix##init_d_post_controller)

REFUSE_DEPTH(j12)
REFUSE_DEPTH(j16)
REFUSE_CONTROLLER(j12init_d_coef_controller)
REFUSE(j12init_inverse_dct)
REFUSE(j12init_merged_upsampler)
REFUSE(j12init_1pass_quantizer)
REFUSE(j12init_2pass_quantizer)
REFUSE(jinit_1pass_quantizer)
REFUSE(jinit_2pass_quantizer)
