#include "components/sdk/header.h"

#include <string.h>

#include "components/sdk/bmp_format.h"

void read_header(header_reader* reader) {
  const uint8_t* const file = header_peek(reader, kBmpHeaderAt + kBmpCore);
  if (!file || memcmp(file, "BM", 2) != 0) return;
  const uint32_t header_size = load_le32(file + kBmpHeaderAt);
  if (header_size >= kBmpInfo && !header_peek(reader, kBmpHeaderAt + (header_size < kBmpV3 ? kBmpInfo : kBmpV3))) return;
  header_result* const result = &reader->result;
  bmp_read_sides(file, &result->width, &result->height);
  if (header_size < kBmpInfo) return;

  // Only the pixels tell whether the fourth byte of plain 32-bit ones is alpha.
  const uint32_t compression = load_le32(file + kBmpCompressionAt), depth = load_le16(file + kBmpDepthAt);
  const bool has_mask = compression == kBmpBitFields && header_size >= kBmpV3 && load_le32(file + kBmpMasksAt + 12);
  result->alpha = has_mask || compression == kBmpAlphaBitFields || (compression == kBmpRgb && depth == 32);
}
