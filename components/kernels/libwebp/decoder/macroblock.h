// The stages of decoding a lossy macroblock. macroblock_rows.c runs them.
#ifndef COMPONENTS_KERNELS_LIBWEBP_DECODER_MACROBLOCK_H_
#define COMPONENTS_KERNELS_LIBWEBP_DECODER_MACROBLOCK_H_

#include "components/kernels/libwebp/decoder/bool_reader.h"
#include "src/dec/vp8i_dec.h"

typedef struct {
  uint8_t luma[16];  // Or one mode for the whole.
  uint8_t chroma, segment;
  bool has_subblocks, is_skipped;
} macroblock_modes;

// Reads those of a row of macroblocks.
void read_modes(partition* from, VP8Decoder* dec, macroblock_modes* modes);

// The blocks are 16 of luma, 4 of U, 4 of V, and one for the luma's DCs.
enum { kFirstU = 16, kFirstV = 20, kDcBlock = 24 };

// Two neighbouring blocks. A vector has a row of each.
typedef struct {
  _Alignas(16) int16_t rows[4][2][4];
} block_pair;

// Between macroblocks, all are zero: whatever reads a coefficient clears it.
typedef struct {
  block_pair pairs[kDcBlock / 2 + 1];
  uint8_t counts[32];  // Of each block's coefficients, up to the last that is coded.
} residuals;

// Whether the nearest block had coefficients, for each of 4 luma, 2 U and 2 V rows or columns, and for the DCs.
typedef struct {
  uint8_t blocks[8], dcs;
} coded_edge;

// Upstream's probabilities, laid out by the place in a block.
typedef struct token_odds token_odds;
const token_odds* token_odds_of(const VP8Decoder* dec);

typedef struct {
  residuals residuals;
  partition from;
  const token_odds* odds;
  coded_edge left;

  // Of the block that is being read. They are here to leave the registers free.
  const uint8_t* steps;
  uint8_t* coefficients;
} token_reader;

void read_residuals(token_reader* tokens, const VP8QuantMatrix* steps, bool has_subblocks, coded_edge* above);

typedef struct subblock_predictor subblock_predictor;

typedef struct {
  const VP8Decoder* decoder;
  const subblock_predictor* predictors;
  uint8_t corners[3];  // The samples above and to the left, of each plane.
} reconstructor;

// Call it within wasm_guard.
reconstructor reconstructor_of(const VP8Decoder* dec);

// Puts the macroblock at `x` in upstream's cache of rows. Returns whether it has a residual, by upstream's rule.
bool reconstruct(reconstructor* r, int x, const macroblock_modes* modes, residuals* residuals);

#endif
