// Undoes PNG's row filters.
//
// A filter treats each byte of a pixel alike and apart. So the bytes are first put where the result has them, four
// to a pixel, and one set of loops then serves every colour type.
#ifndef COMPONENTS_KERNELS_LIBPNG_FILTERS_H_
#define COMPONENTS_KERNELS_LIBPNG_FILTERS_H_

#include <stdint.h>

enum { kNoByte = 0x80 };

typedef struct {
  uint32_t width;
  uint32_t stored_size;  // Of a pixel: from 1 to 4 bytes.
  uint8_t places[4];     // Which of those goes to each byte of the result. kNoByte gives 255.
} plane_layout;

// Writes `count` packed rows. `above` is the row before them, or NULL.
void unfilter_rows(const plane_layout* layout, const uint8_t* filtered, uint32_t count, const uint8_t* above, uint8_t* out);

#endif
