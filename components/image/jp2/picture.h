// Makes 8-bit BGRA or RGBA of decoded JPEG 2000 components, by the rules in docs/components.md.
#ifndef COMPONENTS_IMAGE_JP2_PICTURE_H_
#define COMPONENTS_IMAGE_JP2_PICTURE_H_

#include "components/image/jp2/survey.h"
#include "components/kernels/openjpeg/rows.h"

// Writes the job's output, after opj_rows_decode. It throws if the components make no picture.
// Rows that wait for the rest of their width take about `budget` bytes at most.
void jp2_write_picture(const opj_image_t* image, const jp2_survey* survey, const image_decoding* d, size_t budget);

#endif
