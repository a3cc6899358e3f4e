// Reads a macroblock's coefficients.
//
// Upstream calls through a pointer for each block, and keeps its reader in memory. This holds the reader in registers for a whole macroblock.

#include <string.h>

#include "components/kernels/libwebp/decoder/macroblock.h"

// The rows of VP8Proba.bands_ptr.
enum { kLumaWithoutDc, kLumaDc, kChroma, kLuma };

// All that the reading of one coefficient needs.
typedef struct {
  VP8ProbaArray odds[NUM_CTX];
  uint8_t count;                // Of the coefficients before it.
  uint8_t offset, step_offset;  // In bytes, into a block and into a quant_t.
} place;

// The 17th place of each kind is only read ahead.
struct token_odds {
  place kinds[NUM_TYPES][17];
};

const token_odds* token_odds_of(const VP8Decoder* dec) {
  const uint64_t kZigzag = 0xfeb7adc963258410;  // A digit for each place, from the lowest.
  token_odds* const all = wasm_guard_calloc(1, sizeof *all);
  for (uint32_t i = 0; i < NUM_TYPES * 16; ++i) {
    const uint32_t n = i % 16, at = kZigzag >> 4 * n & 15;
    place* const p = &all->kinds[i / 16][n];
    *p = (place){.count = (uint8_t)n, .offset = (uint8_t)(at / 4 * 16 + at % 4 * 2), .step_offset = n ? sizeof(int) : 0};
    memcpy(p->odds, dec->proba.bands_ptr[i / 16][n]->probas, sizeof p->odds);
  }
  return all;
}

// The tree of RFC 6386, section 13.2, from its second branch for a value above 1.
ALWAYS_INLINE uint32_t read_large_value(bool_reader* r, partition* from, const uint8_t* p, uint32_t fourth) {
  // For each category, the probabilities of its extra bits, and then 0.
  static const uint8_t kExtraBits[6][12] = {
      {159},
      {165, 145},
      {173, 148, 140},
      {176, 155, 140, 135},
      {180, 157, 141, 134, 130},
      {254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129},
  };
  top_up(r, from);
  if (!decide(r, fourth)) return decide(r, p[4]) ? 3 + read_bit(r, p[5]) : 2;
  uint32_t category, extra = 0;
  if (decide(r, p[6])) {
    const uint32_t high = read_bit(r, p[8]);
    category = 2 + 2 * high + read_bit(r, p[9 + high]);
  } else {
    category = read_bit(r, p[7]);
  }
  for (const uint8_t* probability = kExtraBits[category]; *probability; ++probability) {
    top_up(r, from);
    extra = 2 * extra + read_bit(r, *probability);
  }
  top_up(r, from);
  return 3 + (2u << category) + extra;
}

// Most of the time goes on mispredicted branches. A load that is made before one is ready when the processor has recovered.
ALWAYS_INLINE uint32_t first_four(const uint8_t* odds) {
  uint32_t word;
  memcpy(&word, odds, sizeof word);
  return WITHOUT_ORIGIN(word);
}

// For a block whose first decision has said that it has coefficients. Returns their count, with those before `at`.
ALWAYS_INLINE uint32_t read_block(bool_reader* r, token_reader* tokens, const place* at, const uint8_t* odds, uint32_t four) {
  for (;;) {
    for (uint32_t after_zero; after_zero = first_four(at[1].odds[0]), !decide(r, four >> 8 & 255); four = after_zero) {
      if (at->count == 15) return 16;
      odds = (++at)->odds[0];
      top_up(r, &tokens->from);
    }
    uint32_t value = 1;
    if (decide(r, four >> 16 & 255)) {
      value = read_large_value(r, &tokens->from, odds, four >> 24);
      odds = at[1].odds[2];
    } else {
      odds = at[1].odds[1];
    }
    four = first_four(odds);
    const uint32_t minus = read_sign(r);
    *(int16_t*)(tokens->coefficients + at->offset) = (int16_t)(((value ^ minus) - minus) * *(const uint32_t*)(tokens->steps + at->step_offset));
    if (at->count == 15) return 16;
    ++at;
    top_up(r, &tokens->from);
    if (!decide(r, four & 255)) return at->count;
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

NEVER_INLINE void read_residuals(token_reader* tokens, const VP8QuantMatrix* steps, bool has_subblocks, coded_edge* edge_above) {
  uint8_t *const above = (uint8_t*)edge_above, *const left = (uint8_t*)&tokens->left;
  const block_place* block = kBlocks + has_subblocks;
  bool_reader r = tokens->from.reader;

  // The kinds come as luma and chroma, or as luma DCs, the rest of luma and chroma. One loop keeps one copy of read_block.
  for (uint32_t kind = has_subblocks ? kLuma : kLumaDc;; kind = kind == kLumaDc ? kLumaWithoutDc : kChroma) {
    const place* const first = tokens->odds->kinds[kind] + (kind == kLumaWithoutDc);
    tokens->steps = (const uint8_t*)(kind == kLumaDc ? steps->y2_mat : kind == kChroma ? steps->uv_mat : steps->y1_mat);
    const block_place* const end = block + (kind == kLumaDc ? 1 : kind == kChroma ? 8 : 16);
    do {
      // An edge holds a context's share of the offset of its odds.
      const uint8_t* const odds = (const uint8_t*)first->odds + above[block->column] + left[block->row];
      const uint32_t four = first_four(odds);
      top_up(&r, &tokens->from);
      if (decide(&r, four & 255)) {
        above[block->column] = left[block->row] = sizeof(VP8ProbaArray);
        tokens->coefficients = (uint8_t*)tokens->residuals.pairs + block->offset;
        const uint32_t count = read_block(&r, tokens, first, odds, four);
        tokens->residuals.counts[block->number] = (uint8_t)count;
      } else {
        above[block->column] = left[block->row] = 0;
      }
    } while (++block < end);
    if (kind == kChroma) break;
  }
  tokens->from.reader = r;
}
