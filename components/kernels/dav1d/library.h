// dav1d's own headers, and then ours.
#ifndef COMPONENTS_KERNELS_DAV1D_LIBRARY_H_
#define COMPONENTS_KERNELS_DAV1D_LIBRARY_H_

#include "config.h"
#include "src/internal.h"
#include "src/scan.h"
#include "src/tables.h"

#undef ALWAYS_INLINE
#undef COLD
#include "components/kernels/simd128.h"

#endif
