// The intra predictions along an angle: of under 90 degrees, between that and 180, and beyond.
#ifndef COMPONENTS_KERNELS_DAV1D_ANGLES_H_
#define COMPONENTS_KERNELS_DAV1D_ANGLES_H_

#include "components/kernels/dav1d/depth.h"

decl_angular_ipred_fn(bitfn(predict_from_top));
decl_angular_ipred_fn(bitfn(predict_from_both));
decl_angular_ipred_fn(bitfn(predict_from_left));

#endif
