// libjpeg-turbo's private interfaces, whose headers include nothing that they need.
#ifndef COMPONENTS_KERNELS_LIBJPEG_TURBO_LIBRARY_H_
#define COMPONENTS_KERNELS_LIBJPEG_TURBO_LIBRARY_H_

#include <stdbool.h>
#include <stdint.h>

#include "components/kernels/simd128.h"

#define JPEG_INTERNALS
#include "jinclude.h"
#include "jpeglib.h"
#include "jsimd.h"

#include "components/kernels/libjpeg_turbo/shims/input.h"  // After JPEG_INTERNALS is defined.

enum { kLast = 63 };  // The last position in a block.

// Returns zeroed memory that lasts as long as the image.
static inline void* allocate(j_decompress_ptr jpeg, size_t size) {
  return memset(jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, size), 0, size);
}

// These take over methods of the coefficient controller, and keep their state in `client_data`.
void attach_sequential(j_decompress_ptr jpeg);
void attach_progressive(j_decompress_ptr jpeg);

#endif
