// Decodes one code block to dequantized samples.
#ifndef COMPONENTS_KERNELS_OPENJPEG_BLOCK_DECODER_H_
#define COMPONENTS_KERNELS_OPENJPEG_BLOCK_DECODER_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bits of the code-block style, from table A.19 of T.800 and from T.814.
enum { kBypass = 1, kResetContexts = 2, kCausal = 8, kSegmentationSymbols = 32, kHighThroughput = 64 };

enum { kMostBitPlanes = 30 };

typedef struct {
  uint32_t size, passes;
} block_segment;

// What the blocks of a subband have in common.
typedef struct {
  float step;           // Half the quantizer's step, or 0 on the reversible path.
  uint8_t orientation;  // 0 to 3: LL, HL, LH, HH.
  uint8_t style, roi_shift;
} block_coding;

typedef struct {
  block_coding coding;
  uint32_t width, height;
  int32_t planes;  // With roi_shift, at most kMostBitPlanes.
  uint32_t segment_count;
  const block_segment* segments;
  const uint8_t* bytes;  // Of all segments, and then 8 more that can be read.
} code_block;

// The size of `work` for a block with that many bytes.
size_t block_work_size(size_t bytes);

// It may write zeros up to the next multiple of 8 columns and of 4 rows.
void block_decode(const code_block* block, void* work, int32_t* out, size_t stride);

// Makes samples of coefficients that have one bit after the point.
void block_dequantize(block_coding coding, const int32_t* coefficients, uint32_t count, int32_t* out);

#endif
