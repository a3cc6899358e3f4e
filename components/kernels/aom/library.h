// libaom's own headers, and then ours.
#ifndef COMPONENTS_KERNELS_AOM_LIBRARY_H_
#define COMPONENTS_KERNELS_AOM_LIBRARY_H_

#include "av1/encoder/encoder.h"
#include "config/aom_dsp_rtcd.h"
#include "config/av1_rtcd.h"

typedef uint8_t pixel;
#include "components/kernels/av1/pixels.h"

// clang-format off
#define TRANSFORM_SIZES(X) \
  X(4, 4) X(4, 8) X(4, 16) X(8, 4) X(8, 8) X(8, 16) X(8, 32) X(16, 4) X(16, 8) X(16, 16) X(16, 32) X(16, 64) \
  X(32, 8) X(32, 16) X(32, 32) X(32, 64) X(64, 16) X(64, 32) X(64, 64)
#define BLOCK_SIZES(X) TRANSFORM_SIZES(X) X(64, 128) X(128, 64) X(128, 128)
// clang-format on

#endif
