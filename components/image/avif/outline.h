// What a file's boxes say of its picture. The decoder and the header component both go by this.
#ifndef COMPONENTS_IMAGE_AVIF_OUTLINE_H_
#define COMPONENTS_IMAGE_AVIF_OUTLINE_H_

#include "components/sdk/image.h"

#define BOX(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))

enum { kShortBoxHead = 8, kLongBoxHead = 16 };

// The content of a box, or what is left of it. Reading past its end gives zeros.
typedef struct {
  const uint8_t* data;
  uint32_t size;
} box_bytes;

typedef struct {
  uint32_t type, head;
  uint64_t size;  // With the head. It is UINT64_MAX if the box goes on to the end, and 0 if it cannot be right.
} box_head;

typedef struct {
  uint32_t left, top, width, height;
} avif_crop;

typedef struct {
  uint32_t width, height;  // As coded, or 0 if the box has no picture.
  avif_crop crop;
  uint32_t orientation;  // As EXIF would give it.
  uint32_t frames;       // Of a sequence, and else 0.
  bool has_alpha;
} avif_outline;

box_head read_box_head(box_bytes bytes);

// Returns the type of the box that has the picture, or 0 if the brands in `ftyp` are not AVIF's.
uint32_t picture_box_type(box_bytes ftyp);

avif_outline outline_of(uint32_t type, box_bytes content);

#endif
