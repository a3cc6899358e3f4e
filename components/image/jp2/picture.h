// Makes 8-bit BGRA or RGBA of decoded JPEG 2000 components, by the rules in docs/components.md.
#ifndef COMPONENTS_IMAGE_JP2_PICTURE_H_
#define COMPONENTS_IMAGE_JP2_PICTURE_H_

#include "components/kernels/openjpeg/rows.h"
#include "components/sdk/decoding.h"

// Writes the job's output, after opj_rows_decode. It throws if the components make no picture.
void jp2_write_picture(const opj_image_t* image, image_profile profile, const image_decoding* d);

#endif
