// Composes a frame of an animation, as libwebp's WebPAnimDecoder does. Call it within image_guard.
#ifndef COMPONENTS_IMAGE_WEBP_ANIMATION_H_
#define COMPONENTS_IMAGE_WEBP_ANIMATION_H_

#include "components/image/webp/container.h"

// The frames that show in one picture. The first needs none before it.
typedef struct {
  webp_frame first;
  uint32_t second_at, count;
} frame_run;

// Frame 0 of a still picture is that picture. It refuses a run that would cost far more than the file's size and canvas.
frame_run webp_run_to(const webp_file* file, uint32_t frame);

static inline bool webp_fills_canvas(const webp_file* file, const webp_frame* frame) { return frame->width == file->width && frame->height == file->height; }

// `canvas` has packed rows, whose bytes need not be set.
void webp_compose(const webp_file* file, frame_run run, uint8_t* canvas);

#endif
