// A macroblock as three batches: the upper and lower halves of its luma, and its chroma. Lanes follow the format's order of blocks.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_MACROBLOCK_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_MACROBLOCK_H_

#include "components/kernels/libwebp/lossy/batch.h"

enum { kUpperLuma, kLowerLuma, kBothChroma, kParts };

// For each block, the pixels around the macroblock that are in line with it.
typedef struct {
  lanes above[4], left[4], corner, mean;
} part_edges;

typedef struct {
  batch_source source[kParts];
  part_edges edges[kParts];
} macroblock;

// As VP8IteratorImport.
void macroblock_import(VP8EncIterator* it);

// Spreads the imported pixels, and the iterator's edges, over lanes.
void macroblock_spread(macroblock* self, const VP8EncIterator* it);

// Predicts by one of the four modes that span a macroblock.
void macroblock_predict(const part_edges* edges, int mode, batch* blocks);

// A macroblock's last column and last row of luma.
typedef struct {
  uint8_t right[16], bottom[16];
} luma_rim;

void macroblock_find_rim(const lanes upper[16], const lanes lower[16], luma_rim* rim);

// Leaves these pixels as the edges of the macroblocks to come, as VP8IteratorSaveBoundary does.
void macroblock_pass_on(VP8EncIterator* it, const luma_rim* rim, const lanes chroma[16]);

// Masks have a bit for each block: 16 of luma, 4 of U, 4 of V, and the block of luma DCs.
enum { kChromaBit = 16, kLumaDcsBit = 24 };

// Which blocks have a level in the block above them, and which in the block to their left.
typedef struct {
  uint32_t above, left;
} neighbours;

// Within the macroblock a neighbour's bit is a row or a column away in `nonzero`. At its edges it is in the last row or
// column of the macroblock before.
ALWAYS_INLINE neighbours macroblock_neighbours(const VP8EncIterator* it, uint32_t nonzero) {
  const uint32_t above = it->nz[0], left = it->nz[-1];
  return (neighbours){
      (nonzero << 4 & 0xfff0) | (nonzero << 2 & 0xcc0000) | (above >> 12 & 0xf) | (above >> 2 & 0x330000) | (above & 1 << kLumaDcsBit),
      (nonzero << 1 & 0xaaeeee) | (left >> 3 & 0x1111) | (left >> 1 & 0x550000) | (uint32_t)it->left_nz[8] << kLumaDcsBit,
  };
}

ALWAYS_INLINE int block_context(neighbours around, int block) { return (around.above >> block & 1) + (around.left >> block & 1); }

#endif
