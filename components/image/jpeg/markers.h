// The codes that follow 0xFF in a JPEG's markers.
#ifndef COMPONENTS_IMAGE_JPEG_MARKERS_H_
#define COMPONENTS_IMAGE_JPEG_MARKERS_H_

#include <stdbool.h>
#include <stdint.h>

enum {
  kFirstWithLength = 0xc0,
  kHuffmanTables = 0xc4,
  kArithmeticTables = 0xcc,
  kStartOfImage = 0xd8,
  kEndOfImage = 0xd9,
  kStartOfScan = 0xda,
  kApp1 = 0xe1,
};

static inline bool starts_frame(uint8_t code) { return code >> 4 == 0xc && code != kHuffmanTables && code != kArithmeticTables; }

#endif
