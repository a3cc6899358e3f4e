// Halves a plane of samples both ways, in place, by averaging each four.
#ifndef COMPONENTS_IMAGE_WEBP_HALVING_H_
#define COMPONENTS_IMAGE_WEBP_HALVING_H_

#include <stddef.h>
#include <stdint.h>

// The stride is a multiple of 8.
typedef struct {
  uint8_t* samples;
  size_t stride;
} plane;

static inline uint8_t* plane_row(plane p, uint32_t y) { return p.samples + y * p.stride; }

// Samples count by their `weights`, unless that plane is NULL. At an odd edge, the last sample repeats.
void halve_plane(plane p, plane weights, uint32_t width, uint32_t height);

#endif
