// The lossless coder's largest arrays, laid over each other while it codes an alpha plane.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_ALPHA_MEMORY_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_ALPHA_MEMORY_H_

#include <stddef.h>
#include <stdint.h>

// The spent pixels will hold the matches. Returns room for the picture to code, which lasts until the coder has copied it.
uint32_t* alpha_memory_open(uint32_t* spent_pixels, size_t count);

void alpha_memory_close(void);

#endif
