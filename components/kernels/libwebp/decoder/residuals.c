// Reads a macroblock's coefficients.
//
// Upstream calls through a pointer for each block, and keeps its reader in memory. This holds the reader in registers for a whole macroblock.

#include <string.h>

#include "components/kernels/libwebp/decoder/macroblock.h"

// The rows of VP8Proba.bands_ptr.
enum { kLumaWithoutDc, kLumaDc, kChroma, kLuma };

// All that the reading of one coefficient needs.
typedef struct {
  VP8BandProbas odds;
  uint8_t number, offset, step_offset;  // The offsets are in bytes, into a block and into a quant_t.
} place;

struct token_odds {
  place kinds[NUM_TYPES][16];
};

const token_odds* token_odds_of(const VP8Decoder* dec) {
  const uint64_t kZigzag = 0xfeb7adc963258410;  // A digit for each place, from the lowest.
  token_odds* const odds = wasm_guard_malloc(sizeof *odds);
  for (uint32_t i = 0; i < NUM_TYPES * 16; ++i) {
    const uint32_t n = i % 16, at = kZigzag >> 4 * n & 15;
    odds->kinds[i / 16][n] = (place){*dec->proba.bands_ptr[i / 16][n], (uint8_t)n, (uint8_t)(at / 4 * 16 + at % 4 * 2), n ? sizeof(int) : 0};
  }
  return odds;
}

// The tree of RFC 6386, section 13.2, from its second branch for a value above 1.
ALWAYS_INLINE uint32_t read_large_value(bool_reader* r, const uint8_t* p) {
  // For each category, the probabilities of its extra bits, and then 0.
  static const uint8_t kExtraBits[6][12] = {
      {159},
      {165, 145},
      {173, 148, 140},
      {176, 155, 140, 135},
      {180, 157, 141, 134, 130},
      {254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129},
  };
  top_up(r);
  if (!decide(r, p[3])) return decide(r, p[4]) ? 3 + read_bit(r, p[5]) : 2;
  uint32_t category, extra = 0;
  if (decide(r, p[6])) {
    const uint32_t high = read_bit(r, p[8]);
    category = 2 + 2 * high + read_bit(r, p[9 + high]);
  } else {
    category = read_bit(r, p[7]);
  }
  for (const uint8_t* probability = kExtraBits[category]; *probability; ++probability) {
    top_up(r);
    extra = 2 * extra + read_bit(r, *probability);
  }
  top_up(r);
  return 3 + (2u << category) + extra;
}

// For a block whose first decision has said that it has coefficients. Returns their count, with those before `at`.
ALWAYS_INLINE uint32_t read_block(bool_reader* r, const place* at, const uint8_t* p, const int* steps, uint8_t* out) {
  for (;;) {
    while (!decide(r, p[1])) {
      if (at->number == 15) return 16;
      p = (++at)->odds.probas[0];
      top_up(r);
    }
    uint32_t value = *(const uint32_t*)((const uint8_t*)steps + at->step_offset);
    if (decide(r, p[2])) {
      value *= read_large_value(r, p);
      p = at[1].odds.probas[2];
    } else {
      p = at[1].odds.probas[1];
    }
    const uint32_t minus = read_sign(r);
    *(int16_t*)(out + at->offset) = (int16_t)((value ^ minus) - minus);
    if (at->number == 15) return 16;
    ++at;
    top_up(r);
    if (!decide(r, p[0])) return at->number;
  }
}

// Where a block's neighbours are in a coded_edge, and where it is among the pairs.
typedef struct {
  uint8_t column, row, number;
  uint16_t offset;
} block_place;

#define BLOCK(number, column, row) {column, row, number, number / 2 * sizeof(block_pair) + number % 2 * sizeof(int16_t[4])}
#define TWO_BLOCKS(number, column, row) BLOCK((number), column, row), BLOCK((number + 1), column + 1, row)
#define FOUR_BLOCKS(row) TWO_BLOCKS(4 * row, 0, row), TWO_BLOCKS(4 * row + 2, 2, row)

static const block_place kBlocks[] = {
    BLOCK(kDcBlock, 8, 8),     FOUR_BLOCKS(0),                FOUR_BLOCKS(1),            FOUR_BLOCKS(2),                FOUR_BLOCKS(3),
    TWO_BLOCKS(kFirstU, 4, 4), TWO_BLOCKS(kFirstU + 2, 4, 5), TWO_BLOCKS(kFirstV, 6, 6), TWO_BLOCKS(kFirstV + 2, 6, 7),
};

NEVER_INLINE void read_residuals(token_reader* tokens, bool_reader* shared, const VP8QuantMatrix* steps, bool has_subblocks, coded_edge* edge_above) {
  uint8_t *const above = (uint8_t*)edge_above, *const left = (uint8_t*)&tokens->left;
  const block_place* block = kBlocks + has_subblocks;
  bool_reader r = *shared;

  // The kinds come as luma and chroma, or as luma DCs, the rest of luma and chroma. One loop keeps one copy of read_block.
  for (uint32_t kind = has_subblocks ? kLuma : kLumaDc;; kind = kind == kLumaDc ? kLumaWithoutDc : kChroma) {
    const place* const first = tokens->odds->kinds[kind] + (kind == kLumaWithoutDc);
    const int* const step = kind == kLumaDc ? steps->y2_mat : kind == kChroma ? steps->uv_mat : steps->y1_mat;
    const block_place* const end = block + (kind == kLumaDc ? 1 : kind == kChroma ? 8 : 16);
    do {
      // An edge holds a context's share of the offset of its probabilities.
      const uint8_t* const p = (const uint8_t*)&first->odds + above[block->column] + left[block->row];
      top_up(&r);
      if (decide(&r, p[0])) {
        above[block->column] = left[block->row] = sizeof(VP8ProbaArray);
        tokens->residuals.counts[block->number] = (uint8_t)read_block(&r, first, p, step, (uint8_t*)tokens->residuals.pairs + block->offset);
      } else {
        above[block->column] = left[block->row] = 0;
      }
    } while (++block < end);
    if (kind == kChroma) break;
  }
  *shared = r;
}
