// Answers no for each kernel that we lack, so that upstream's C runs. A debug build still needs its symbol.

#include "components/kernels/libjpeg_turbo/library.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define ABSENT(question, kernel, ...)          \
  int jsimd_can_##question(void) { return 0; } \
  void jsimd_##kernel(j_decompress_ptr jpeg, __VA_ARGS__) { __builtin_trap(); }

#define UPSAMPLER(name) ABSENT(name, name, jpeg_component_info* component, JSAMPARRAY in, JSAMPARRAY* out)

UPSAMPLER(h1v2_fancy_upsample)
UPSAMPLER(h2v1_upsample)
UPSAMPLER(h2v2_upsample)
ABSENT(ycc_rgb565, ycc_rgb565_convert, JSAMPIMAGE in, JDIMENSION row, JSAMPARRAY out, int count)

// Only a caller that turns off do_fancy_upsampling gets here.
void jinit_merged_upsampler(j_decompress_ptr jpeg) { ERREXIT(jpeg, JERR_NOT_COMPILED); }
