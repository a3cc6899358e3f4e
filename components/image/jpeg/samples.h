// Makes pixels of the samples that libjpeg does not convert.
#ifndef COMPONENTS_IMAGE_JPEG_SAMPLES_H_
#define COMPONENTS_IMAGE_JPEG_SAMPLES_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The grays are the last `count` bytes of the room for the pixels.
void show_grays(uint8_t* pixels, size_t count);

typedef struct {
  bool adobe;  // Adobe's files store 255 for no ink.
  bool has_profile, red_first;
} ink_form;

// Turns CMYK into the pixels of inks.h, in place.
void show_inks(uint8_t* pixels, size_t count, ink_form form);

#endif
