// The inverse DCT, for a decoder that can put coefficients where it likes them.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_IDCT_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_IDCT_H_

#include "components/kernels/libjpeg_turbo/library.h"

// Rows and columns are in the order 0 2 1 3 4 6 5 7, and each two rows are interleaved.
typedef struct {
  int16_t values[64];
} paired_block;

// Takes row * 8 + column.
static inline int paired_index(int natural) {
  const int row = natural / 8, column = natural % 8;
  return (row / 4 * 2 + row % 2) * 16 + (column / 4 * 4 + column % 2 * 2 + column / 2 % 2) * 2 + row / 2 % 2;
}

// Transforms `count` blocks into `rows`, from `column` on, and zeroes them. `ends` has for each a
// zigzag position after which all is zero.
void transform_blocks(const jpeg_component_info* component, paired_block* blocks, const uint8_t* ends, size_t count,
                      JSAMPARRAY rows, size_t column);

#endif
