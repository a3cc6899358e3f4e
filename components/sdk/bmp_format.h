// Where a BMP file keeps its fields, counted from the start of the file.
#ifndef COMPONENTS_SDK_BMP_FORMAT_H_
#define COMPONENTS_SDK_BMP_FORMAT_H_

#include "components/sdk/image.h"

enum {
  kBmpFileSizeAt = 2,
  kBmpNotRgbAt = 6,  // Reserved for the writer; see bmp_writer.h.
  kBmpPixelOffsetAt = 10,
  kBmpHeaderAt = 14,
  kBmpWidthAt = 18,
  kBmpHeightAt = 22,
  kBmpPlanesAt = 26,
  kBmpDepthAt = 28,
  kBmpCompressionAt = 30,
  kBmpImageSizeAt = 34,
  kBmpDensityAt = 38,
  kBmpColoursUsedAt = 46,
  kBmpMasksAt = 54,  // Red, green, blue, alpha.
  kBmpColourSpaceAt = 70,
  kBmpIntentAt = 122,
  kBmpProfileOffsetAt = 126,  // Which counts from kBmpHeaderAt.
  kBmpProfileSizeAt = 130,
};

// Header sizes.
enum { kBmpCore = 12, kBmpShortOs2 = 16, kBmpInfo = 40, kBmpV2 = 52, kBmpV3 = 56, kBmpOs2 = 64, kBmpV4 = 108, kBmpV5 = 124 };

// Compression.
enum { kBmpRgb = 0, kBmpRle8 = 1, kBmpRle4 = 2, kBmpBitFields = 3, kBmpAlphaBitFields = 6 };

// Colour spaces: "sRGB" and "MBED".
enum { kBmpSrgb = 0x73524742, kBmpEmbeddedProfile = 0x4d424544 };

// Needs the bytes of a Core header, whose sides have 16 bits. Returns whether the top row comes first.
static inline bool bmp_read_sides(const uint8_t* file, uint32_t* width, uint32_t* height) {
  const bool is_core = load_le32(file + kBmpHeaderAt) == kBmpCore;
  *width = is_core ? load_le16(file + kBmpWidthAt) : load_le32(file + kBmpWidthAt);
  *height = is_core ? load_le16(file + kBmpWidthAt + 2) : load_le32(file + kBmpHeightAt);
  const bool top_down = *height >> 31;
  if (top_down) *height = -*height;
  return top_down;
}

#endif
