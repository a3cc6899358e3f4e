// Chooses how to code a picture, by coding a sample of its rows in several ways.
#ifndef COMPONENTS_IMAGE_BMP_PNG_TRIAL_H_
#define COMPONENTS_IMAGE_BMP_PNG_TRIAL_H_

#include "components/image/bmp/png/rows.h"

// `level` runs from 0 to 9. The trials write from `scratch` to `end`, where the whole stream must fit.
png_method png_choose_method(png_source* source, uint32_t level, uint8_t* scratch, uint8_t* end);

#endif
