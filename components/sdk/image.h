// What the image components share. A pixel is 0xAARRGGBB with straight alpha: B, G, R, A in memory.
#ifndef COMPONENTS_SDK_IMAGE_H_
#define COMPONENTS_SDK_IMAGE_H_

#include <stdbool.h>
#include <stdint.h>

// What qip_render returns: IMAGE_OK, or IMAGE_<MODE> for a mode in rejections.bzl.
#include "components/sdk/image_status.h"
#include "wasm_rules/qip/job.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels and fields are read as little-endian words");

typedef struct {
  uint32_t max_pixels, max_side;
} image_limits;

// The limits of one render. image_component.bzl gives each adapter these macros and this uniform.
#define IMAGE_LIMITS(uniforms) \
  ((image_limits){(uniforms)->max_pixels < IMAGE_MAX_PIXELS ? (uniforms)->max_pixels : IMAGE_MAX_PIXELS, IMAGE_MAX_SIDE})

// What a file's samples are, apart from alpha. YCbCr counts as RGB.
typedef enum { kImageRgb, kImageGray, kImageCmyk } image_colours;

// An ICC profile, or size 0 for none.
typedef struct {
  const uint8_t* data;
  uint32_t size;
} image_profile;

image_status image_check_size(image_limits limits, uint32_t width, uint32_t height);

// Tests for a colour space by its four letters, such as "CMYK".
bool image_profile_is(image_profile profile, const char* space);

// Reserves an encoder's output: enough for any picture of this size and its profile, and for the kernels' scratch.
image_status image_reserve_encoding(qip_job* job, uint32_t width, uint32_t height, image_profile profile);

// Whether a sample from 0 to `most` comes back unchanged from a byte.
static inline bool image_fits_byte(uint64_t sample, uint64_t most) { return ((sample * 255 + most / 2) / most * most + 127) / 255 == sample; }

// Tests pixels at any alignment.
bool image_is_opaque(const uint8_t* pixels, uint32_t count);

// Swaps red and blue, in pixels at any alignment.
void image_swap_red(uint8_t* pixels, uint32_t count);

// Blends pixels over a background, 0xRRGGBB, which leaves them opaque.
void image_flatten(uint32_t* pixels, uint32_t count, uint32_t background);

static inline uint32_t load_le16(const uint8_t* at) { return at[0] | (uint32_t)at[1] << 8; }

static inline uint32_t load_le32(const uint8_t* at) {
  uint32_t value;
  __builtin_memcpy(&value, at, sizeof value);
  return value;
}

static inline uint32_t load_be16(const uint8_t* at) { return (uint32_t)at[0] << 8 | at[1]; }

static inline uint32_t load_be32(const uint8_t* at) { return __builtin_bswap32(load_le32(at)); }

static inline void store_le32(uint8_t* at, uint32_t value) { __builtin_memcpy(at, &value, sizeof value); }

#endif
