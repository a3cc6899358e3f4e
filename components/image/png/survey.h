// What a PNG's chunks say of its cost, found before libpng pays it.
#ifndef COMPONENTS_IMAGE_PNG_SURVEY_H_
#define COMPONENTS_IMAGE_PNG_SURVEY_H_

#include "components/sdk/image.h"

typedef struct {
  uint32_t profile_count;  // Of iCCP chunks before the image data.
  uint32_t data_size;      // The bytes that the first run of IDAT chunks really has.
  uint32_t data_end;       // The offset after that run.
} png_survey;

// Takes any bytes, and checks none of them.
png_survey survey_png(const uint8_t* file, uint32_t size);

#endif
