// Converts pixels from an ICC profile, which lcms2 reads, to sRGB.
//
// As in a browser, the intent is perceptual, black is not compensated, and colours outside sRGB are clipped.
#ifndef COMPONENTS_COLOUR_SRGB_TRANSFORM_H_
#define COMPONENTS_COLOUR_SRGB_TRANSFORM_H_

#include "components/sdk/image.h"

typedef struct srgb_transform srgb_transform;

// Returns NULL for a profile that cannot be used. Call it within image_guard, which frees it.
srgb_transform* srgb_transform_new(image_profile profile, bool red_first);

// Takes pixels, or inks for a CMYK profile, and sets the first three bytes of each pixel of `out`, which may be `in`.
void srgb_transform_apply(const srgb_transform* transform, const uint8_t* in, uint8_t* out, uint32_t count);

#endif
