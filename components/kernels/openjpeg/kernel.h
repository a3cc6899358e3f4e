// What the files of the strip decoder share.
#ifndef COMPONENTS_KERNELS_OPENJPEG_KERNEL_H_
#define COMPONENTS_KERNELS_OPENJPEG_KERNEL_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "components/kernels/simd128.h"

#define COLD __attribute__((cold, noinline))

// Keeps the compiler from deriving a pointer from another. Its offsets then stay constants, which share a bounds check in wazero.
#define ADVANCE(pointer, count) __asm__("" : "=r"(pointer) : "0"((pointer) + (count)))

// An integer on the reversible path, and a float on the other.
typedef int32_t __attribute__((may_alias)) sample;

static inline int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t greatest(int64_t a, int64_t b) { return a > b ? a : b; }

#endif
