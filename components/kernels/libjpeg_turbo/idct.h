// The inverse DCT, for a decoder that can put coefficients where it likes them.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_IDCT_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_IDCT_H_

#include "components/kernels/libjpeg_turbo/library.h"

// A block in the order that its component's transform wants. The DC is first.
typedef struct {
  int16_t values[64];
} coefficients;

// For each zigzag position, its index in `coefficients`. Those that the transform ignores may share one.
const uint8_t* order_of(const jpeg_component_info* component);

// Transforms `count` blocks into `rows`, from `column` on, at the component's scale, and zeroes them. `ends` has for
// each a zigzag position after which all is zero.
void transform_blocks(const jpeg_component_info* component, coefficients* blocks, const uint8_t* ends, size_t count,
                      JSAMPARRAY rows, size_t column);

#endif
