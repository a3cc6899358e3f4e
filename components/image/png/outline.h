// What the chunks before a PNG's data say of its frames and orientation. The decoder and the header component must agree on it.
#ifndef COMPONENTS_IMAGE_PNG_OUTLINE_H_
#define COMPONENTS_IMAGE_PNG_OUTLINE_H_

#include "components/image/png/chunks.h"
#include "components/sdk/orientation.h"

typedef struct {
  uint32_t frames;       // 0 for a still picture.
  uint32_t orientation;  // 0 until there is EXIF data.
} png_outline;

// How much of a chunk outline_note reads, from its data on: all with the checksum, or what one piece of a header can hold.
static inline uint32_t outline_needs(png_chunk chunk) {
  enum { kMostRead = 64 << 10 };
  return !chunk_is(chunk, "acTL") && !chunk_is(chunk, "eXIf") ? 0 : chunk.size < kMostRead ? chunk.size + 4 : kMostRead;
}

// As in Chromium, the first sound chunk of each type counts, and EXIF data must not have a JPEG's prefix.
static inline void outline_note(png_outline* outline, png_chunk chunk) {
  const uint32_t readable = outline_needs(chunk);
  if (!readable || (readable > chunk.size && !has_good_crc(chunk))) return;
  if (chunk_is(chunk, "eXIf") && !outline->orientation) {
    const uint32_t orientation = chunk.data[0] == 'E' ? 0 : exif_orientation(chunk.data, readable < chunk.size ? readable : chunk.size);
    outline->orientation = orientation ? orientation : kUpright;
  } else if (chunk_is(chunk, "acTL") && !outline->frames && chunk.size == 8 && load_be32(chunk.data) <= INT32_MAX) {
    outline->frames = load_be32(chunk.data);
  }
}

#endif
