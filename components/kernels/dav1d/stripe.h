// Loop restoration of one stripe, for any depth.
#ifndef COMPONENTS_KERNELS_DAV1D_STRIPE_H_
#define COMPONENTS_KERNELS_DAV1D_STRIPE_H_

#include "components/kernels/dav1d/library.h"

enum { kStripeMargin = 3, kStripeRows = 64, kStripeStride = 384 + 24 };

// The filters work on whole vectors, so up to 16 columns after the margin must be set too.
typedef struct {
  int width, height, depth;
  int16_t in[kStripeRows + 2 * kStripeMargin][kStripeStride];
  int16_t out[kStripeRows][kStripeStride];  // Not clamped.
} stripe;

void restore_by_wiener(stripe* s, const LooprestorationParams* settings);

// A filter with no strength is left out.
void restore_by_guides(stripe* s, uint32_t wide_strength, uint32_t narrow_strength, const LooprestorationParams* settings);

#endif
