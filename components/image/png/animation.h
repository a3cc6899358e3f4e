// Composes a frame of an animated PNG. Call it within image_guard.
#ifndef COMPONENTS_IMAGE_PNG_ANIMATION_H_
#define COMPONENTS_IMAGE_PNG_ANIMATION_H_

#include "components/image/png/image_data.h"

typedef struct {
  uint32_t control_at, data_at;  // Its fcTL chunk, and the first of its data.
  uint32_t width, height, x, y;
  enum { kKeep, kClear, kRestore } disposal;
  bool blends;
} png_frame;

// The frames that make one picture, on a canvas that is clear before the first.
typedef struct {
  png_frame first, last;
  bool is_one_picture;  // Whether the last is all there is to it.
} png_composition;

// For IMAGE_NO_FRAME, it gives the default image. It refuses a frame that is missing, or that would take too much work.
png_composition plan_composition(const png_file* file, uint32_t frame);

void compose(const png_file* file, const png_composition* composition, uint8_t* canvas);

#endif
