// CMYK as pixels. Inks are a word with 255 for no ink: C, M and Y where red, green and blue go, and K in the top byte.
//
// A BMP has no room for four inks beside a picture. So with a CMYK profile, the pixels are a rough picture from which the
// inks can be had again, and their fourth byte, which the header does not declare as alpha, is K.
#ifndef COMPONENTS_SDK_INKS_H_
#define COMPONENTS_SDK_INKS_H_

#include <stdint.h>

static inline uint32_t scale_three(uint32_t word, uint32_t over, uint32_t under) {
  uint32_t scaled = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    const uint32_t value = ((word >> shift & 255) * over + under / 2) / under;
    scaled |= (value < 255 ? value : 255) << shift;
  }
  return scaled;
}

// What a browser shows of inks that have no profile.
static inline uint32_t inks_to_opaque(uint32_t inks) { return 0xff000000 | scale_three(inks, inks >> 24, 255); }

// Solid black leaves an eighth of the light, as on paper, so the other inks still show through it.
static inline uint32_t light_under_black(uint32_t word) { return 32 + ((word >> 24) * 7 + 4) / 8; }

static inline uint32_t inks_to_pixel(uint32_t inks) { return (inks & 0xff000000) | scale_three(inks, light_under_black(inks), 255); }

static inline uint32_t inks_of_pixel(uint32_t pixel) { return (pixel & 0xff000000) | scale_three(pixel, 255, light_under_black(pixel)); }

#endif
