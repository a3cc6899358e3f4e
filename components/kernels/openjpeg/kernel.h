// What the files of the strip decoder share.
#ifndef COMPONENTS_KERNELS_OPENJPEG_KERNEL_H_
#define COMPONENTS_KERNELS_OPENJPEG_KERNEL_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "components/kernels/simd128.h"

// An integer on the reversible path, and a float on the other.
typedef int32_t __attribute__((may_alias)) sample;

static inline int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t greatest(int64_t a, int64_t b) { return a > b ? a : b; }

#endif
