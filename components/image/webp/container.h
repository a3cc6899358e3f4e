// Finds the pictures and the metadata among a WebP file's chunks. Call it within image_guard.
#ifndef COMPONENTS_IMAGE_WEBP_CONTAINER_H_
#define COMPONENTS_IMAGE_WEBP_CONTAINER_H_

#include "components/sdk/decoding.h"

// A still picture, or one frame of an animation.
typedef struct {
  const uint8_t *stream, *alpha;  // `alpha` is the plane of a lossy picture, or NULL.
  uint32_t stream_size, alpha_size;
  uint32_t x, y, width, height;
  bool is_lossless;
  bool has_alpha;  // In a lossless picture, this is only a hint.
  bool replaces, is_disposed;
} webp_frame;

typedef struct {
  const image_decoding* decoding;
  uint32_t width, height, orientation;
  image_profile profile;
  uint32_t frames;  // Of an animation, and else 0.
  webp_frame first;
  uint32_t second_at;  // Where the search for the second frame starts.
  uint32_t end;
  bool is_cut;
} webp_file;

// Checks the limits, the chunks and each frame's header. A lenient decoding drops the frames from the first bad one on.
webp_file webp_open(const image_decoding* decoding);

// Returns the first frame from `*at` on, and moves past it. The file must have one more.
webp_frame webp_next_frame(const webp_file* file, uint32_t* at);

// Refuses the file for a fault that was found at this byte of it.
_Noreturn void webp_refuse(const webp_file* file, const uint8_t* fault);

#endif
