// Turns each format's way of stating colours into one ICC profile, or into none for sRGB.
//
// Decoders link this and not a colour library, so that a picture in sRGB pays for none. Call it within image_guard.
#ifndef COMPONENTS_SDK_COLOUR_PROFILE_H_
#define COMPONENTS_SDK_COLOUR_PROFILE_H_

#include "components/sdk/image.h"

typedef struct {
  float x, y;
} chromaticity;

typedef struct {
  chromaticity red, green, blue, white;
} colour_primaries;

// From a sample v to light, both from 0 to 1: (a * v + b) ^ gamma from `d` on, and c * v below it.
typedef struct {
  float gamma, a, b, c, d;
} colour_curve;

#define SRGB_PRIMARIES ((colour_primaries){{0.64f, 0.33f}, {0.3f, 0.6f}, {0.15f, 0.06f}, {0.3127f, 0.329f}})
#define SRGB_CURVE ((colour_curve){2.4f, 1 / 1.055f, 0.055f / 1.055f, 1 / 12.92f, 0.04045f})

// The rows of the matrix from XYZ under D50 to linear sRGB. It inverts the colorants of the IEC's own profile, as browsers do.
#define SRGB_OF_XYZ {{3.134112f, -1.617392f, -0.490633f}, {-0.978787f, 1.916280f, 0.033455f}, {0.071983f, -0.228986f, 1.405385f}}

// Returns an RGB profile, or none if the numbers describe no colour space.
image_profile profile_of_primaries(colour_primaries primaries, colour_curve curve);

// The same for two code points of ITU-T H.273, and none if either is unknown. It throws IMAGE_HDR for PQ and HLG.
image_profile profile_of_code_points(uint32_t primaries, uint32_t transfer);

// Returns the profile that goes with a decoder's pixels, given the file's. That is none if it means sRGB or does not suit
// the colours, and an RGB one for a plain gray one. It throws IMAGE_HDR for a profile that says PQ or HLG.
image_profile profile_for_pixels(image_profile profile, image_colours colours);

// Whether a browser accepts its header and its table of tags.
bool profile_is_whole(image_profile profile);

#endif
