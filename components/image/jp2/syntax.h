// The boxes of a JP2 file and the SIZ marker of its codestream, as the survey and the header component both read them.
#ifndef COMPONENTS_IMAGE_JP2_SYNTAX_H_
#define COMPONENTS_IMAGE_JP2_SYNTAX_H_

#include <string.h>

#include "components/sdk/image.h"

enum { kSignatureSize = 12, kBoxHeader = 8, kLongBoxHeader = 16, kSocSize = 2 };

// The types in a channel definition, which OpenJPEG copies into a component's `alpha`.
enum { kColourChannel, kStraightAlpha, kPremultipliedAlpha };

#define JP2_SIGNATURE "\0\0\0\x0cjP  \r\n\x87\n"

static inline bool starts_boxes(const uint8_t* file) { return memcmp(file, JP2_SIGNATURE, kSignatureSize) == 0; }

static inline bool box_is(const uint8_t* box, const char* kind) { return memcmp(box + 4, kind, 4) == 0; }

static inline uint32_t box_header_size(const uint8_t* box) { return load_be32(box) == 1 ? kLongBoxHeader : kBoxHeader; }

// With its header.
static inline uint64_t box_size(const uint8_t* box) {
  return box_header_size(box) == kBoxHeader ? load_be32(box) : (uint64_t)load_be32(box + 8) << 32 | load_be32(box + 12);
}

// The markers SOC and SIZ.
#define CODESTREAM_SIGNATURE "\xff\x4f\xff\x51"

static inline bool starts_codestream(const uint8_t* at) { return memcmp(at, CODESTREAM_SIGNATURE, 4) == 0; }

static inline uint32_t siz_size(uint32_t components) { return 40 + 3 * components; }

static inline uint32_t component_count(const uint8_t* siz) { return load_be16(siz + 38); }

static inline uint32_t divide_up(uint64_t value, uint64_t divisor) { return (uint32_t)((value + divisor - 1) / divisor); }

typedef struct {
  uint32_t samples, tiles;
  uint32_t first;  // The number of the first sample.
  uint32_t tile_start, tile_size;
} axis;

// Measures x (0) or y (1) from the SIZ marker, at the sampling of the finest component.
static inline axis measure(const uint8_t* siz, uint32_t components, uint32_t which, uint32_t reduce) {
  const uint8_t* const fields = siz + 6 + 4 * which;
  const uint32_t end = load_be32(fields), start = load_be32(fields + 8), tile = load_be32(fields + 16), tile_start = load_be32(fields + 24);
  uint64_t step = 255;
  for (uint32_t i = 0; i < components; ++i) step = siz[41 + 3 * i + which] < step ? siz[41 + 3 * i + which] : step;
  if (start >= end || tile_start > start || !tile || !step) return (axis){0};
  const uint32_t first = divide_up(start, step << reduce);
  return (axis){divide_up(end, step << reduce) - first, divide_up(end - tile_start, tile), first, tile_start, tile};
}

#endif
