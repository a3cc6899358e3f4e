// Where a picture's stored pixels go in the upright one.
#ifndef COMPONENTS_SDK_PLACEMENT_H_
#define COMPONENTS_SDK_PLACEMENT_H_

#include <stddef.h>
#include <stdint.h>

// The stored pixel (x, y) goes to first + x * across + y * down. One of the two steps is 4 or -4.
typedef struct {
  uint8_t* first;
  ptrdiff_t across, down;
} placement;

// Puts `count` packed rows in their places, from row `y` on.
void place_rows(placement to, const uint8_t* rows, uint32_t width, uint32_t y, uint32_t count);

#endif
