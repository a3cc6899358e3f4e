// The entropy by which a tile chooses its transforms. entropy.c puts it into upstream's table.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSLESS_TILE_ENTROPY_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSLESS_TILE_ENTROPY_H_

#include <stdint.h>

// A VP8LCombinedShannonEntropyFunc.
uint64_t webp_tile_entropy(const uint32_t tile[256], const uint32_t earlier[256]);

#endif
