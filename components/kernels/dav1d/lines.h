// The inverse transforms of one dimension, on four lines at once.
#ifndef COMPONENTS_KERNELS_DAV1D_LINES_H_
#define COMPONENTS_KERNELS_DAV1D_LINES_H_

#include "components/kernels/dav1d/library.h"
#include "src/itx_1d.h"

// Each line has one lane of the vectors, and its sums are clamped from `least` to ~least.
typedef void lines_transform(v128_t* samples, int least);

extern lines_transform* const kLinesTransforms[N_TX_SIZES][N_TX_1D_TYPES];

lines_transform inverse_wht_lines;

#endif
