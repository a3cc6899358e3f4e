// Writes a decoder's output: a top-down 32-bit BMP, with the 54-byte header if the image is
// opaque, has no profile and is in the usual order, and else a V5 header whose masks declare the channels.
//
// If the profile is that of a gray or CMYK picture, the reserved byte at 6 is 1. route.bzl then has it converted to sRGB.
#ifndef COMPONENTS_SDK_BMP_WRITER_H_
#define COMPONENTS_SDK_BMP_WRITER_H_

#include "components/sdk/image.h"

typedef struct {
  uint32_t width, height;
  bool may_have_alpha;    // If not, the fourth byte is 255, or K beside a CMYK profile; see inks.h.
  bool red_first;         // Whether the pixels are R, G, B, A.
  image_colours colours;  // Of the file that they came from.
  image_profile profile;  // Its bytes are read by bmp_begin, and not after it.
  uint8_t* pixels;        // Set by bmp_begin: where the rows go, top first, not aligned.
} bmp_writer;

// Reserves the job's output, for a size that image_check_size has passed.
image_status bmp_begin(bmp_writer* bmp, qip_job* job);

// Completes the job's output, once all rows are written.
void bmp_finish(const bmp_writer* bmp, qip_job* job);

#endif
