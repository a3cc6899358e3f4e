// Compresses a whole image whose rows can be read more than once, which saves keeping its coefficients.
#ifndef COMPONENTS_KERNELS_MOZJPEG_WRITE_IMAGE_H_
#define COMPONENTS_KERNELS_MOZJPEG_WRITE_IMAGE_H_

#include <stdint.h>
#include <stdio.h>  // Before jpeglib.h, which names FILE.

#include "jpeglib.h"

// Writes the JCS_EXT_BGRX pixels of row `y`.
typedef void jpeg_row_reader(const void* source, uint32_t y, uint32_t* pixels);

// Does the work of jpeg_write_scanlines and jpeg_finish_compress. The destination must be a single buffer, all of whose
// free part may be overwritten. ../README.md lists the settings that may differ from jpeg_set_defaults.
void jpeg_write_image(j_compress_ptr jpeg, jpeg_row_reader* read_row, const void* source);

#endif
