// Lays one frame of an animation over the frames before it.
#ifndef COMPONENTS_SDK_BLEND_H_
#define COMPONENTS_SDK_BLEND_H_

#include "components/sdk/image.h"

static inline uint32_t image_pixel_over(uint32_t below, uint32_t above) {
  if (above >> 24 == 0) return below;
  if (above >> 24 == 255 || below >> 24 == 0) return above;
  const uint32_t upper = (above >> 24) * 255, lower = (below >> 24) * (255 - (above >> 24)), both = upper + lower;
  uint32_t blended = (both + 127) / 255 << 24;
  for (int shift = 0; shift < 24; shift += 8) {
    blended |= ((above >> shift & 255) * upper + (below >> shift & 255) * lower + both / 2) / both << shift;
  }
  return blended;
}

// Blends `count` pixels over those of `canvas`. Both have straight alpha, any alignment, and the same order of channels.
static inline void image_blend_over(uint8_t* canvas, const uint8_t* pixels, uint32_t count) {
  for (; count; --count, canvas += 4, pixels += 4) store_le32(canvas, image_pixel_over(load_le32(canvas), load_le32(pixels)));
}

#endif
