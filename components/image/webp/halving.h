// Halves a picture both ways, by averaging each four samples. At an odd edge, the last sample repeats.
#ifndef COMPONENTS_IMAGE_WEBP_HALVING_H_
#define COMPONENTS_IMAGE_WEBP_HALVING_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The stride is a multiple of 8.
typedef struct {
  uint8_t* samples;
  size_t stride;
} plane;

static inline uint8_t* plane_row(plane p, uint32_t y) { return p.samples + y * p.stride; }

// It works in place. Samples count by their `weights`, unless that plane is NULL.
void halve_plane(plane p, plane weights, uint32_t width, uint32_t height);

// The pixels after a row that halve_pixels may change. Their values do not matter.
enum { kHalvingSlack = 3 };

// Colours count by their alpha, if they have one.
void halve_pixels(uint8_t* upper, uint8_t* lower, uint32_t width, bool has_alpha, uint8_t* out);

#endif
