#include "components/sdk/image.h"

#include <string.h>

image_status image_check_size(image_limits limits, uint32_t width, uint32_t height) {
  if (width == 0 || height == 0) return IMAGE_MALFORMED;
  if ((uint64_t)width * height > limits.max_pixels) return IMAGE_TOO_MANY_PIXELS;
  return width > limits.max_side || height > limits.max_side ? IMAGE_SIDE_TOO_LONG : IMAGE_OK;
}

bool image_profile_is(image_profile profile, const char* space) {
  enum { kColourSpaceAt = 16, kHeaderSize = 128 };
  return profile.size >= kHeaderSize && memcmp(profile.data + kColourSpaceAt, space, 4) == 0;
}

image_status image_reserve_encoding(qip_job* job, uint32_t width, uint32_t height, image_profile profile) {
  // Encoders code whole blocks, and noise at the best quality takes a little over 4 bytes a pixel.
  enum { kBlock = 16, kPerPixel = 6, kHeaders = 256 << 10 };
  const uint64_t padded = ((uint64_t)width + kBlock) * ((uint64_t)height + kBlock);
  return qip_reserve(job, kPerPixel * padded + kHeaders + profile.size) ? IMAGE_OK : IMAGE_OUT_OF_MEMORY;
}

bool image_is_opaque(const uint8_t* pixels, uint32_t count) {
  // A loop that may stop at any pixel would not be put in vectors.
  enum { kBatch = 4096 };
  uint32_t all = UINT32_MAX;
  for (size_t i = 0; i < count && all >> 24 == 255;) {
    for (const size_t end = count - i < kBatch ? count : i + kBatch; i < end; ++i) all &= load_le32(pixels + 4 * i);
  }
  return all >> 24 == 255;
}

void image_swap_red(uint8_t* pixels, uint32_t count) {
  for (size_t i = 0; i < count; ++i) {
    const uint32_t pixel = load_le32(pixels + 4 * i), outer = pixel & 0xff00ff;
    store_le32(pixels + 4 * i, (pixel ^ outer) | outer << 16 | outer >> 16);
  }
}

void image_flatten(uint32_t* pixels, uint32_t count, uint32_t background) {
  if (image_is_opaque((const uint8_t*)pixels, count)) return;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t alpha = pixels[i] >> 24;
    uint32_t blended = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
      blended |= ((pixels[i] >> shift & 255) * alpha + (background >> shift & 255) * (255 - alpha) + 127) / 255 << shift;
    }
    pixels[i] = blended;
  }
}
