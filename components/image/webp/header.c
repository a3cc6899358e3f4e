#include "components/sdk/header.h"

#include <string.h>

static uint32_t load_le24(const uint8_t* at) { return load_le16(at) | (uint32_t)at[2] << 16; }

void read_header(header_reader* reader) {
  enum { kFormAt = 8, kChunkAt = 12, kDataAt = 20, kLosslessEnd = 25, kLongestEnd = 30, kSideMask = 0x3fff };
  const uint8_t* const file = header_peek(reader, kLosslessEnd);
  if (!file || memcmp(file, "RIFF", 4) != 0 || memcmp(file + kFormAt, "WEBP", 4) != 0) return;
  const uint8_t *const chunk = file + kChunkAt, *const data = file + kDataAt;
  header_result* const result = &reader->result;
  if (memcmp(chunk, "VP8L", 4) == 0) {
    result->width = (load_le32(data + 1) & kSideMask) + 1;
    result->height = (load_le32(data + 1) >> 14 & kSideMask) + 1;
  } else if (memcmp(chunk, "VP8 ", 4) == 0 && header_peek(reader, kLongestEnd)) {
    result->width = load_le16(data + 6) & kSideMask;
    result->height = load_le16(data + 8) & kSideMask;
  } else if (memcmp(chunk, "VP8X", 4) == 0 && header_peek(reader, kLongestEnd)) {
    result->width = load_le24(data + 4) + 1;
    result->height = load_le24(data + 7) + 1;
  }
}
