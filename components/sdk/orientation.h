// The EXIF orientation of a picture, and how to undo it.
#ifndef COMPONENTS_SDK_ORIENTATION_H_
#define COMPONENTS_SDK_ORIENTATION_H_

#include "components/sdk/bmp_writer.h"
#include "components/sdk/placement.h"

// EXIF's numbers run from 1 to 8. 0 stands for none, and is upright too.
enum { kUpright = 1 };

// Whether the stored rows are the picture's columns.
static inline bool is_transposed(uint32_t orientation) { return orientation >= 5; }

// Whether the first stored pixel shows at the right, and at the bottom.
static inline bool starts_at_right(uint32_t orientation) { return 0xcc >> orientation & 1; }
static inline bool starts_at_bottom(uint32_t orientation) { return 0x198 >> orientation & 1; }

// Reads EXIF data, with or without the "Exif" prefix of a JPEG's. Returns 0 unless it has a valid orientation.
uint32_t exif_orientation(const uint8_t* data, uint32_t size);

placement placement_in(const bmp_writer* upright, uint32_t orientation);

#endif
