// Writes a decoder's output: a top-down 32-bit BMP, with the 54-byte header if the image is
// opaque, has no profile and is in the usual order, and else a V5 header whose masks declare the channels.
#ifndef COMPONENTS_SDK_BMP_WRITER_H_
#define COMPONENTS_SDK_BMP_WRITER_H_

#include "components/sdk/image.h"
#include "wasm_rules/qip/job.h"

typedef struct {
  uint32_t width, height;
  bool may_have_alpha;    // If not, the decoder writes 255 for every alpha.
  bool red_first;         // Whether the decoder writes R, G, B, A.
  image_profile profile;  // Read by bmp_begin, and not after it.
  uint8_t* pixels;        // Set by bmp_begin: where the rows go, top first, not aligned.
} bmp_writer;

// What a decoder passes through image_guard.
typedef struct {
  qip_job* job;
  image_limits limits;
  bool red_first;
} image_decoding;

// Checks the size against the limits and the job's capacity.
image_status bmp_begin(bmp_writer* bmp, qip_job* job, image_limits limits);

// Completes the job's output, once all rows are written.
void bmp_finish(const bmp_writer* bmp, qip_job* job);

#endif
