// PNG's row filters, which store each byte as its difference from a guess.
#ifndef COMPONENTS_IMAGE_BMP_PNG_FILTERS_H_
#define COMPONENTS_IMAGE_BMP_PNG_FILTERS_H_

#include <stdint.h>

typedef enum { kFilterNone, kFilterSub, kFilterUp, kFilterAverage, kFilterPaeth } png_filter;

// Takes any filter but none. A pixel of zeros must lie before `row` and before `above`.
void png_filter_row(png_filter filter, uint32_t pixel_size, const uint8_t* row, const uint8_t* above, uint32_t size, uint8_t* out);

#endif
