#include "components/sdk/header.h"

#include <string.h>

#include "components/image/png/outline.h"

enum { kWidthAt = 16, kHeightAt = 20, kColourTypeAt = 25, kHasAlpha = 4 };

uint32_t chunk_crc(const uint8_t* bytes, uint32_t size) {
  uint32_t remainder = UINT32_MAX;
  for (uint32_t bit = 0; bit < 8 * size; ++bit) remainder = remainder >> 1 ^ (0xedb88320 & -((remainder ^ bytes[bit / 8] >> bit % 8) & 1));
  return ~remainder;
}

// Returns whether there are chunks to read.
static bool read_start(header_reader* reader) {
  header_result* const result = &reader->result;
  const uint8_t* const file = header_peek(reader, kColourTypeAt + 1);
  if (!file || memcmp(file, PNG_SIGNATURE "\0\0\0\x0dIHDR", kWidthAt) != 0) return false;
  result->width = load_be32(file + kWidthAt);
  result->height = load_be32(file + kHeightAt);
  result->alpha = (file[kColourTypeAt] & kHasAlpha) != 0;
  header_skip(reader, kFirstChunkAt);
  return result->width && result->height;
}

// The notes are the orientation.
void read_header(header_reader* reader) {
  header_result* const result = &reader->result;
  if (!result->width && !read_start(reader)) return;
  for (const uint8_t* start; (start = header_peek(reader, kChunkDataAt));) {
    const png_chunk chunk = chunk_at(start);
    // Zeros are no chunk, and an endless stream of them must not be read to its end.
    if (chunk_is(chunk, "IDAT") || chunk_is(chunk, "IEND") || start[kChunkTypeAt] < 'A' || !header_peek(reader, kChunkDataAt + outline_needs(chunk))) return;
    png_outline outline = {result->frames, (uint32_t)result->notes};
    outline_note(&outline, chunk);
    if (!result->notes && is_transposed(outline.orientation)) {
      const uint32_t width = result->width;
      result->width = result->height;
      result->height = width;
    }
    result->frames = outline.frames;
    result->notes = outline.orientation;
    result->alpha |= chunk_is(chunk, "tRNS");
    header_skip(reader, (uint64_t)kChunkFraming + chunk.size);
  }
}
