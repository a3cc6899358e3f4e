#include "components/sdk/header.h"

#include "components/image/webp/riff.h"
#include "components/sdk/orientation.h"

// Returns the flags of what only the later chunks can tell.
static uint32_t read_first_chunk(header_reader* reader, const uint8_t* chunk) {
  enum { kLongestEnd = 30, kSideMask = 0x3fff };
  const uint8_t* const data = chunk + kChunkHeader;
  header_result* const result = &reader->result;
  if (is_named(chunk, "VP8L")) {
    result->width = (load_le32(data + 1) & kSideMask) + 1;
    result->height = (load_le32(data + 1) >> 14 & kSideMask) + 1;
    result->alpha = load_le32(data + 1) >> 28 & 1;
  } else if (is_named(chunk, "VP8 ") && header_peek(reader, kLongestEnd)) {
    result->width = load_le16(data + 6) & kSideMask;
    result->height = load_le16(data + 8) & kSideMask;
  } else if (is_named(chunk, "VP8X") && header_peek(reader, kLongestEnd)) {
    result->width = load_le24(data + kCanvasAt) + 1;
    result->height = load_le24(data + kCanvasAt + 3) + 1;
    result->alpha = (data[0] & kHasAlpha) != 0;
    return data[0] & (kHasAnimation | kHasExif);
  }
  return 0;
}

typedef struct {
  uint32_t bytes_left, sought;
} walk;

// Returns false if the piece lacks the part that matters.
static bool read_chunk(header_reader* reader, const uint8_t* chunk, walk* w) {
  const uint8_t* const data = chunk + kChunkHeader;
  header_result* const result = &reader->result;
  if (w->sought & kHasExif && is_named(chunk, "EXIF")) {
    if (!header_peek(reader, kChunkHeader + exif_size(chunk))) return false;
    const uint32_t width = result->width;
    if (is_transposed(exif_orientation(data, exif_size(chunk)))) result->width = result->height, result->height = width;
    w->sought &= ~(uint32_t)kHasExif;
  } else if (w->sought & kHasAnimation && is_named(chunk, "ANMF")) {
    if (!header_peek(reader, kChunkHeader + kFrameHeader)) return false;
    ++result->frames;
    // The canvas is transparent where no frame lies.
    const uint64_t area = (uint64_t)(load_le24(data + kFrameSizeAt) + 1) * (load_le24(data + kFrameSizeAt + 3) + 1);
    result->alpha |= area < (uint64_t)result->width * result->height;
  }
  return true;
}

void read_header(header_reader* reader) {
  enum { kLosslessEnd = 25 };
  walk w;
  __builtin_memcpy(&w, &reader->result.notes, sizeof w);
  if (!w.sought) {
    const uint8_t* const file = header_peek(reader, kLosslessEnd);
    if (!file || !is_named(file, "RIFF") || !is_named(file + kFormAt, "WEBP")) return;
    w = (walk){load_le32(file + kRiffSizeAt) - (kFirstChunkAt - kFormAt), read_first_chunk(reader, file + kFirstChunkAt)};
    if (w.sought) header_skip(reader, kFirstChunkAt);
  }
  for (const uint8_t* chunk; w.sought && w.bytes_left && (chunk = header_peek(reader, kChunkHeader)) && read_chunk(reader, chunk, &w);) {
    const uint64_t length = chunk_length(chunk);
    header_skip(reader, length);
    w.bytes_left -= length < w.bytes_left ? (uint32_t)length : w.bytes_left;
  }
  __builtin_memcpy(&reader->result.notes, &w, sizeof w);
}
