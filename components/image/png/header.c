#include "components/sdk/header.h"

#include <string.h>

void read_header(header_reader* reader) {
  enum { kWidthAt = 16, kHeightAt = 20, kEnd = 24 };
  const uint8_t* const file = header_peek(reader, kEnd);
  if (!file || memcmp(file, "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR", kWidthAt) != 0) return;
  reader->result.width = load_be32(file + kWidthAt);
  reader->result.height = load_be32(file + kHeightAt);
}
