// The framing of a PNG's chunks.
#ifndef COMPONENTS_IMAGE_PNG_CHUNKS_H_
#define COMPONENTS_IMAGE_PNG_CHUNKS_H_

#include "components/sdk/image.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum { kFirstChunkAt = 8, kChunkTypeAt = 4, kChunkDataAt = 8, kChunkFraming = 12 };

typedef struct {
  const uint8_t* data;
  uint32_t size, type;
} png_chunk;

// Reads the 8 bytes before a chunk's data.
static inline png_chunk chunk_at(const uint8_t* start) { return (png_chunk){start + kChunkDataAt, load_be32(start), load_le32(start + kChunkTypeAt)}; }

static inline bool chunk_is(png_chunk chunk, const char* type) { return chunk.type == load_le32((const uint8_t*)type); }

// The decoder and the header component each define this, the one for speed and the other for size.
uint32_t chunk_crc(const uint8_t* bytes, uint32_t size);

// For a chunk that is whole.
static inline bool has_good_crc(png_chunk chunk) { return chunk_crc(chunk.data - sizeof chunk.type, sizeof chunk.type + chunk.size) == load_be32(chunk.data + chunk.size); }

#endif
