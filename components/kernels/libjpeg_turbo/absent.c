// Answers no for each kernel that we lack, so that upstream's C runs. A debug build still needs its symbol.

#include "components/kernels/libjpeg_turbo/library.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define UPSAMPLER(name)                    \
  int jsimd_can_##name(void) { return 0; } \
  void jsimd_##name(j_decompress_ptr jpeg, jpeg_component_info* component, JSAMPARRAY in, JSAMPARRAY* out) { __builtin_trap(); }

UPSAMPLER(h1v2_fancy_upsample)
UPSAMPLER(h2v1_upsample)
UPSAMPLER(h2v2_upsample)

// Only a caller that turns off do_fancy_upsampling gets here.
void jinit_merged_upsampler(j_decompress_ptr jpeg) { ERREXIT(jpeg, JERR_NOT_COMPILED); }
