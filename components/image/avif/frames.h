// Gives dav1d the memory for its frames, and so limits how much it may decode.
#ifndef COMPONENTS_IMAGE_AVIF_FRAMES_H_
#define COMPONENTS_IMAGE_AVIF_FRAMES_H_

#include <stdint.h>

// From now on, decoding throws IMAGE_UNSUPPORTED once its frames have had more pixels than `total`, and IMAGE_TOO_MANY_PIXELS if one has more than `each`.
void frames_allow(uint64_t total, uint32_t each);

#endif
