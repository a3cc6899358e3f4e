// What the files that are compiled for each BITDEPTH share.
#ifndef COMPONENTS_KERNELS_DAV1D_DEPTH_H_
#define COMPONENTS_KERNELS_DAV1D_DEPTH_H_

#include "components/kernels/dav1d/library.h"
// It needs dav1d's type `pixel`.
#include "components/kernels/av1/pixels.h"

// How many bits a pixel has beyond 8.
#define EXTRA_BITS (bitdepth_from_max(bitdepth_max) - 8)

#endif
