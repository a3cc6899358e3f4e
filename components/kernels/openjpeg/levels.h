// The last steps of decoding a row: the inverse colour transform, and the shift to a component's range.
#ifndef COMPONENTS_KERNELS_OPENJPEG_LEVELS_H_
#define COMPONENTS_KERNELS_OPENJPEG_LEVELS_H_

#include "components/kernels/openjpeg/kernel.h"

typedef struct {
  bool is_real;
  int32_t shift, low, high;
} sample_range;

// Both may read and write up to a multiple of 4 samples.
void levels_restore(const sample* in, size_t count, const sample_range* range, sample* out);

// The transform goes by the first range.
void levels_restore_colours(const sample* const in[3], size_t count, const sample_range ranges[3], sample* const out[3]);

#endif
