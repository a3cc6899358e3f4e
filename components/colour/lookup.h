// Runs the stages of a profile's lookup table: curves, matrices and a grid.
//
// lcms2's own transforms first resample these into one grid, which is slow for a small picture, and wrong near the edge of sRGB.
#ifndef COMPONENTS_COLOUR_LOOKUP_H_
#define COMPONENTS_COLOUR_LOOKUP_H_

#include "components/colour/light.h"

typedef struct lookup lookup;

// Returns NULL if the tag cannot be used.
lookup* lookup_new(cmsHPROFILE profile, cmsTagSignature tag, const colour_matrix* xyz_to_light);

// Finds the light of pixels or inks.
void lookup_apply(const lookup* table, const uint8_t* in, v128_t* light, uint32_t count);

#endif
