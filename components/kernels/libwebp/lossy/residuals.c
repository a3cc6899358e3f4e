// A level's tokens are the decisions of the tree in RFC 6386, section 13.2. Those of all but the largest levels are
// spelled once, and then copied as a pattern.

#include "components/kernels/libwebp/lossy/residuals.h"

#include <stdlib.h>
#include <string.h>

#include "components/kernels/libwebp/lossy/bool_writer.h"
#include "components/kernels/libwebp/lossy/macroblock.h"
#include "src/enc/cost_enc.h"

// A header has the length in its low byte, then the context and the kind.
ALWAYS_INLINE int16_t* pack_block(const int16_t levels[16], int kind, int context, int16_t* to) {
  const v128_t high = wasm_v128_load(levels + 8), low = wasm_v128_load(levels);
  const uint32_t nonzero = wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_i8x16_narrow_i16x8(low, high), splat(0))) ^ 0xffff;
  const int length = 31 - __builtin_clz(2 * nonzero + 1);
  wasm_v128_store(to + 9, high);
  wasm_v128_store(to + 1, low);
  to[0] = (int16_t)(length | context << 8 | kind << 10);
  return to + 1 + length;
}

NEVER_INLINE int16_t* residuals_pack(VP8EncIterator* it, const VP8ModeScore* macroblock, int16_t* to) {
  const uint32_t nonzero = macroblock->nz;
  const neighbours around = macroblock_neighbours(it, nonzero);
  const bool has_dcs = it->mb->type == 1;
  if (has_dcs) {
    to = pack_block(macroblock->y_dc_levels, kLumaDcs, block_context(around, kLumaDcsBit), to);
    it->left_nz[8] = nonzero >> kLumaDcsBit & 1;
  }
  *it->nz = has_dcs ? nonzero : nonzero | (*it->nz & 1 << kLumaDcsBit);
  const int luma = has_dcs ? kLumaWithoutDc : kLumaWithDc;
  for (int i = 0; i < 16; ++i) to = pack_block(macroblock->y_ac_levels[i], luma, block_context(around, i), to);
  for (int i = 0; i < 8; ++i) to = pack_block(macroblock->uv_levels[i], kChroma, block_context(around, kChromaBit + i), to);
  return to;
}

// Each kind, band and context has a row of slots: the branches of the format's tree,
// then the bits of fixed probability. Those are in every row, so that a level's tokens are a pattern plus the row's start.
enum { kGoesOn, kNotZero, kAboveOne, kAboveFour, kAboveTwo, kIsFour, kAboveTen, kAboveSix, kAbove34, kAbove18, kAbove66 };
enum { kSign = NUM_PROBAS, kFirstExtraBit, kSlotsInRow = kFirstExtraBit + 26, kRows = NUM_TYPES * NUM_BANDS * NUM_CTX };
_Static_assert(kRows * kSlotsInRow <= kMostSlots, "the writer has a place for each slot");

// The levels above 4 are in categories, and extra bits tell apart the levels of one.
static const uint8_t kCategoryStart[6] = {5, 7, 11, 19, 35, 67}, kCategoryBits[6] = {1, 2, 3, 4, 5, 11};
static const uint8_t kFixedProbabilities[kSlotsInRow - kSign] = {
    128, 159, 165, 145, 173, 148, 140, 176, 155, 140, 135, 180, 157, 141, 134, 130, 254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129,
};

// The tokens of a level up to this fit two vectors.
enum { kMostPatternLevel = 66 };

// A level has at most 19 tokens, and a pattern is stored whole.
enum { kMostBlockTokens = 16 * 19 + 2 * kLanes, kTokensAtOnce = 2048 };

typedef struct {
  lanes tokens[2];
  uint32_t count, next_row;  // The row is relative to the band's first.
  uint32_t is_nonzero;
} pattern;

struct residual_coder {
  pattern patterns[2 * kMostPatternLevel + 1];
  uint16_t band_rows[NUM_TYPES][17];
  uint16_t tokens[kTokensAtOnce + kMostBlockTokens];
  proba_t counts[kRows * kSlotsInRow];
  bool_writer writer;
};

NEVER_INLINE static uint16_t* spell_level(int signed_level, uint32_t row, uint16_t* to) {
  const int level = abs(signed_level);
  if (!put_token(&to, row, kNotZero, level > 0)) return to;
  if (put_token(&to, row, kAboveOne, level > 1)) {
    if (put_token(&to, row, kAboveFour, level > 4)) {
      int category = 0, slot = kFirstExtraBit;
      while (category < 5 && level >= kCategoryStart[category + 1]) slot += kCategoryBits[category++];
      if (put_token(&to, row, kAboveTen, category >= 2)) {
        put_token(&to, row, put_token(&to, row, kAbove34, category >= 4) ? kAbove66 : kAbove18, category % 2);
      } else {
        put_token(&to, row, kAboveSix, category);
      }
      for (int bit = kCategoryBits[category] - 1; bit >= 0; --bit) {
        put_token(&to, row, slot++, (level - kCategoryStart[category]) >> bit & 1);
      }
    } else if (put_token(&to, row, kAboveTwo, level > 2)) {
      put_token(&to, row, kIsFour, level == 4);
    }
  }
  put_token(&to, row, kSign, signed_level < 0);
  return to;
}

SMALL residual_coder* residuals_new_coder(void) {
  residual_coder* const self = WebPSafeMalloc(1, sizeof *self);
  for (int level = -kMostPatternLevel; level <= kMostPatternLevel; ++level) {
    pattern* const next = &self->patterns[kMostPatternLevel + level];
    *next = (pattern){.next_row = 2 * kSlotsInRow * (abs(level) < 2 ? abs(level) : 2), .is_nonzero = level != 0};
    uint16_t* const tokens = (uint16_t*)next->tokens;
    next->count = (uint32_t)(spell_level(level, 0, tokens) - tokens);
  }
  for (int kind = 0; kind < NUM_TYPES; ++kind) {
    for (int i = 0; i <= 16; ++i) self->band_rows[kind][i] = (uint16_t)(2 * kSlotsInRow * NUM_CTX * (NUM_BANDS * kind + VP8EncBands[i]));
  }
  return self;
}

// Spells whole blocks until the buffer is full, and returns the end of their tokens.
NEVER_INLINE static const uint16_t* spell_blocks(residual_coder* self, const int16_t** next, const int16_t* end) {
  const int16_t* packed = *next;
  uint16_t* to = self->tokens;
  while (packed < end && to < self->tokens + kTokensAtOnce) {
    const uint32_t header = (uint16_t)*packed++, length = header & 255, kind = header >> 10, first = kind == kLumaWithoutDc;
    const uint16_t* const band_rows = self->band_rows[kind];
    uint32_t row = band_rows[first] + 2 * kSlotsInRow * (header >> 8 & 3), may_end = 1;
    for (uint32_t position = first; position < length; ++position) {
      *to = (uint16_t)(row + 2 * kGoesOn + 1);
      to += may_end;
      const int level = packed[position];
      if (__builtin_expect((uint32_t)(level + kMostPatternLevel) <= 2 * kMostPatternLevel, true)) {
        const pattern* const spelling = &self->patterns[(uint32_t)(level + kMostPatternLevel)];
        CHECK_BOUNDS_ONCE(spelling);
        UNROLLED for (int i = 1; i >= 0; --i) wasm_v128_store(to + kLanes * i, add(spelling->tokens[i].all, splat((int)row)));
        to += spelling->count;
        row = spelling->next_row;
        may_end = spelling->is_nonzero;
      } else {
        to = spell_level(level, row, to);
        row = 2 * kSlotsInRow * 2;
        may_end = 1;
      }
      row += band_rows[position + 1];
    }
    *to = (uint16_t)(row + 2 * kGoesOn);
    to += length < 16;
    packed += length;
  }
  *next = packed;
  return to;
}

// A count has the total in its upper half and the ones in its lower. This one sends its tokens to the slot before.
static const proba_t kMergedCount = UINT32_MAX;

void residuals_reset_counts(residual_coder* self, bool merges_last_branches) {
  memset(self->counts, 0, sizeof self->counts);
  for (int row = 0; merges_last_branches && row < kRows; ++row) self->counts[row * kSlotsInRow + kAbove66] = kMergedCount;
}

NEVER_INLINE static void count_tokens(residual_coder* self, const uint16_t* end) {
  for (const uint16_t* token = self->tokens; token < end; ++token) {
    proba_t* const count = &self->counts[*token / 2u];
    if (__builtin_expect(*count < 0xfffe0000, true)) *count += 0x10000 + *token % 2;
    else VP8RecordStats(*token % 2, count - (*count == kMergedCount));
  }
}

void residuals_count(residual_coder* self, const int16_t* packed, const int16_t* end) {
  while (packed < end) count_tokens(self, spell_blocks(self, &packed, end));
}

SMALL void residuals_export_counts(const residual_coder* self, VP8EncProba* probabilities) {
  proba_t* to = (proba_t*)probabilities->stats;
  for (int row = 0; row < kRows; ++row) {
    for (int slot = 0; slot < NUM_PROBAS; ++slot) {
      const proba_t count = self->counts[row * kSlotsInRow + slot];
      *to++ = count == kMergedCount ? 0 : count;
    }
  }
}

SMALL void residuals_start_writing(residual_coder* self, const VP8EncProba* probabilities, VP8BitWriter* bytes) {
  for (int row = 0; row < kRows; ++row) {
    bool_writer_set_probabilities(&self->writer, row * kSlotsInRow, (const uint8_t*)probabilities->coeffs + row * NUM_PROBAS, NUM_PROBAS);
    bool_writer_set_probabilities(&self->writer, row * kSlotsInRow + kSign, kFixedProbabilities, sizeof kFixedProbabilities);
  }
  bool_writer_start(&self->writer, bytes);
}

void residuals_write(residual_coder* self, const int16_t* packed, const int16_t* end) {
  while (packed < end) bool_writer_write(&self->writer, self->tokens, spell_blocks(self, &packed, end));
}

void residuals_finish_writing(residual_coder* self) { bool_writer_finish(&self->writer); }
