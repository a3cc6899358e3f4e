// libdeflate's Huffman codes and its writer of blocks, for a caller that finds the matches itself.
#ifndef COMPONENTS_KERNELS_LIBDEFLATE_SHIMS_BLOCKS_H_
#define COMPONENTS_KERNELS_LIBDEFLATE_SHIMS_BLOCKS_H_

#include <stdbool.h>
#include <stdint.h>

enum { kDeflateWindow = 32768, kShortestMatch = 3, kLongestMatch = 258, kMostBlockMatches = 1 << 14 };

typedef struct {
  uint32_t start;
  uint16_t length, distance;
} deflate_match;

typedef struct deflate_blocks deflate_blocks;

// Call it within wasm_guard, which frees the result.
deflate_blocks* deflate_blocks_new(void);

// Starts a stream, for which there is room up to `end`.
void deflate_blocks_begin(deflate_blocks* blocks, uint8_t* out, uint8_t* end);

// Codes data[start] up to data[end], in whichever kind of block is smallest. The matches are in order, and the
// bytes between them are literals, of which there may be a million.
void deflate_blocks_add(deflate_blocks* blocks, const uint8_t* data, uint32_t start, uint32_t end, const deflate_match* matches, uint32_t count,
                        bool is_last);

// Returns the stream's end, or NULL if it did not fit.
uint8_t* deflate_blocks_end(deflate_blocks* blocks);

#endif
