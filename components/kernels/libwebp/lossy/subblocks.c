// The ten modes of each 4x4 luma block. Eight of them fill a batch. The other two lean to the left and read only the row
// above, so one more batch tries them for a whole row of four blocks, and no lane is idle.

#include <string.h>

#include "components/kernels/libwebp/lossy/decision.h"
#include "src/enc/cost_enc.h"

static const uint8_t kModeOfLane[kLanes] = {B_DC_PRED, B_TM_PRED, B_VE_PRED, B_HE_PRED, B_RD_PRED, B_VR_PRED, B_HD_PRED, B_HU_PRED};

// A block's edge runs up its left side (0 to 3), through the corner (4) and along its top (5 to 9).
// Each predicted pixel is one of 32 bytes that follow from it:
#define S(i) (i)                          // The edge at i, smoothed.
#define LOW 9                             // The edge at 0.
#define DC 10                             // The mean.
#define H(i) (16 + (i))                   // Halfway from i to i + 1.
#define T(y, x) (24 + (y) % 2 * 4 + (x))  // TrueMotion, two rows at a time.

// Two pixels side by side, for each lane in turn.
#define PIXELS(y, x, rd0, rd1, vr0, vr1, hd0, hd1, hu0, hu1) \
  {DC, DC, T(y, x), T(y, x + 1), S(5 + x), S(6 + x), S(3 - y), S(3 - y), rd0, rd1, vr0, vr1, hd0, hd1, hu0, hu1}

typedef struct {
  uint8_t pixel_pairs[8][16];
  uint8_t before[16], at[16], after[16];
  uint8_t above[16], corner[16], left[2][16];
} recipes;

// The indices below are into a vector with the left side and the corner at 0, and the top at 8.
enum { Z = 0x80 };  // Out of range, so a swizzle gives 0.
static const recipes kRecipes = {
    .pixel_pairs =
        {
            PIXELS(0, 0, S(4), S(5), H(4), H(5), H(3), S(4), H(2), S(2)),
            PIXELS(0, 2, S(6), S(7), H(6), H(7), S(5), S(6), H(1), S(1)),
            PIXELS(1, 0, S(3), S(4), S(4), S(5), H(2), S(3), H(1), S(1)),
            PIXELS(1, 2, S(5), S(6), S(6), S(7), H(3), S(4), H(0), S(0)),
            PIXELS(2, 0, S(2), S(3), S(3), H(4), H(1), S(2), H(0), S(0)),
            PIXELS(2, 2, S(4), S(5), H(5), H(6), H(2), S(3), LOW, LOW),
            PIXELS(3, 0, S(1), S(2), S(2), S(4), H(0), S(1), LOW, LOW),
            PIXELS(3, 2, S(3), S(4), S(5), S(6), H(1), S(2), LOW, LOW),
        },
    // Byte 5 holds the mean, which comes through smoothing unchanged.
    .before = {0, 0, 1, 2, 3, 4, 8, 9, 10, 0, 5},
    .at = {0, 1, 2, 3, 4, 8, 9, 10, 11, 0, 5},
    .after = {1, 2, 3, 4, 8, 9, 10, 11, 12, 0, 5},
    .above = {8, Z, 9, Z, 10, Z, 11, Z, 8, Z, 9, Z, 10, Z, 11, Z},
    .corner = {4, Z, 4, Z, 4, Z, 4, Z, 4, Z, 4, Z, 4, Z, 4, Z},
    .left = {{3, Z, 3, Z, 3, Z, 3, Z, 2, Z, 2, Z, 2, Z, 2, Z}, {1, Z, 1, Z, 1, Z, 1, Z, 0, Z, 0, Z, 0, Z, 0, Z}},
};

// V8 builds a constant vector from several instructions, and loads any other with one.
static const recipes* volatile const hidden_recipes = &kRecipes;

// (before + 2 * at + after + 2) / 4, in bytes.
ALWAYS_INLINE v128_t smooth(v128_t before, v128_t at, v128_t after) {
  const v128_t odd = wasm_v128_and(wasm_v128_xor(before, after), wasm_i8x16_splat(1));
  return wasm_u8x16_avgr(wasm_i8x16_sub(wasm_u8x16_avgr(before, after), odd), at);
}

ALWAYS_INLINE v128_t pick(v128_t bytes, const uint8_t indices[16]) { return wasm_i8x16_swizzle(bytes, wasm_v128_load(indices)); }

// `left` has the lowest pixel in its lowest byte. `above` points at the corner.
ALWAYS_INLINE void predict_eight_modes(batch* blocks, uint32_t left, const uint8_t* above) {
  const recipes* const recipe = hidden_recipes;
  CHECK_BOUNDS_ONCE(recipe);
  uint64_t top;
  memcpy(&top, above + 1, sizeof top);
  const uint32_t sums = (left & 0xff00ff) + (left >> 8 & 0xff00ff) + (top & 0xff00ff) + (top >> 8 & 0xff00ff);
  const uint64_t mean = ((sums & 0xffff) + (sums >> 16) + 4) >> 3;
  const v128_t edge = wasm_u64x2_make(left | (uint64_t)above[0] << 32 | mean << 40, top);

  const v128_t at = pick(edge, recipe->at), after = pick(edge, recipe->after);
  const v128_t smoothed = smooth(pick(edge, recipe->before), at, after);
  const v128_t halfway = wasm_u16x8_extend_low_u8x16(wasm_u8x16_avgr(at, after));
  const v128_t rise = sub(pick(edge, recipe->above), pick(edge, recipe->corner));
  UNROLLED for (int half = 0; half < 2; ++half) {
    const v128_t others = wasm_u8x16_narrow_i16x8(halfway, add(rise, pick(edge, recipe->left[half])));
    UNROLLED for (int pair = 4 * half; pair < 4 * half + 4; ++pair) {
      const v128_t indices = wasm_v128_load(recipe->pixel_pairs[pair]);
      const v128_t later_indices = wasm_i8x16_sub(indices, wasm_i8x16_splat(16));
      const v128_t pixels = wasm_v128_or(wasm_i8x16_swizzle(smoothed, indices), wasm_i8x16_swizzle(others, later_indices));
      blocks->prediction[2 * pair].all = low_bytes(pixels);
      blocks->prediction[2 * pair + 1].all = high_bytes(pixels);
    }
  }
}

// B_LD_PRED for a row's four blocks, then B_VL_PRED for them.
ALWAYS_INLINE void predict_leftward_modes(batch* blocks, const uint8_t above[20]) {
  lanes top[9];
  spread_bytes(wasm_v128_load(above + 4), wasm_v128_load(above + 4), top + 4);
  spread_bytes(wasm_v128_load(above), wasm_v128_load(above), top);
  top[8] = top[7];
  v128_t smoothed[7];
  UNROLLED for (int i = 0; i < 7; ++i) smoothed[i] = smooth(top[i].all, top[i + 1].all, top[i + 2].all);
  UNROLLED for (int i = 0; i < 16; ++i) {
    const int y = i / 4, x = i % 4, along = x + y / 2;
    const v128_t steep = x == 3 && y >= 2 ? smoothed[y + 2] : y % 2 ? smoothed[along] : wasm_u16x8_avgr(top[along].all, top[along + 1].all);
    blocks->prediction[i].all = wasm_i64x2_shuffle(smoothed[x + y], steep, 0, 2);
  }
}

// Eight tries, each with its distortion, and its rate but for the levels'.
typedef struct {
  batch blocks;
  batch_source source;
  uint32_t distortion[kLanes];
  lanes penalty;
} tries;

typedef struct {
  tries eight_modes, leftward_modes;
  const batch_coder* coder;
  const VP8SegmentInfo* segment;
} search;

ALWAYS_INLINE void code_tries(const search* self, tries* these, v128_t penalty) {
  enum { kMostFlatLevels = 3 };
  batch* const blocks = &these->blocks;
  const batch_coder* const coder = self->coder;
  batch_transform(blocks, &these->source);
  batch_quantize(blocks, coder);
  batch_reconstruct(blocks, &these->source, wasm_i16x8_mul(blocks->levels[0].all, coder->dc_step.all), coder->ac_step.all, true);
  these->penalty.all = wasm_v128_andnot(penalty, wasm_i16x8_gt(blocks->ac_count.all, splat(kMostFlatLevels)));
  // As weigh_texture. Both factors fit 15 bits.
  const v128_t weight = wasm_i32x4_splat(self->segment->tlambda);
  UNROLLED for (int i = 0; i < kLanes; i += 4) {
    const v128_t texture = wasm_i32x4_add(wasm_i32x4_dot_i16x8(wasm_v128_load(blocks->texture_error + i), weight), wasm_i32x4_splat(128));
    wasm_v128_store(these->distortion + i, wasm_i32x4_add(wasm_v128_load(blocks->squared_error + i), wasm_u32x4_shr(texture, 8)));
  }
}

NEVER_INLINE static void try_leftward_modes(search* self, const batch_source* half, int row, const uint8_t above[20]) {
  CHECK_BOUNDS_ONCE(self);
  tries* const these = &self->leftward_modes;
  const int16_t* const pixels = (const int16_t*)half->pixels + 4 * row;
  these->source.texture.all = wasm_v128_load64_splat(half->texture.lane + 4 * row);
  UNROLLED for (int i = 15; i >= 0; --i) these->source.pixels[i].all = wasm_v128_load64_splat(pixels + kLanes * i);
  predict_leftward_modes(&these->blocks, above);
  code_tries(self, these, splat(kFlatPenalty));
}

typedef struct {
  const tries* among;
  int lane, mode;
  uint32_t rate, score;  // The rate includes the mode's own.
} choice;

ALWAYS_INLINE uint32_t score_of(const search* self, uint32_t rate, uint32_t distortion) {
  return rate * (uint32_t)self->segment->lambda_i4 + distortion * kDistortionWeight;
}

ALWAYS_INLINE int exact_rate(const search* self, const tries* these, int lane, int context, const lanes* least_rate) {
  const int least = (uint16_t)least_rate->lane[lane];
  return least + batch_rate_beyond(&these->blocks, lane, self->coder, context, least);
}

ALWAYS_INLINE uint32_t lanes_of_least(wide scores) {
  v128_t least = wasm_u32x4_min(scores.low, scores.high);
  least = wasm_u32x4_min(least, wasm_i32x4_shuffle(least, least, 2, 3, 0, 1));
  least = wasm_u32x4_min(least, wasm_i32x4_shuffle(least, least, 1, 0, 3, 2));
  return wasm_i16x8_bitmask(wasm_i16x8_narrow_i32x4(wasm_i32x4_eq(scores.low, least), wasm_i32x4_eq(scores.high, least)));
}

NEVER_INLINE static void try_eight_modes(search* self, const batch_source* half, int block, uint32_t left, const uint8_t* corner) {
  CHECK_BOUNDS_ONCE(self);
  tries* const these = &self->eight_modes;
  const int16_t* const pixels = (const int16_t*)half->pixels + block;
  these->source.texture.all = wasm_v128_load16_splat(half->texture.lane + block);
  UNROLLED for (int i = 15; i >= 0; --i) these->source.pixels[i].all = wasm_v128_load16_splat(pixels + kLanes * i);
  predict_eight_modes(&these->blocks, left, corner);
  code_tries(self, these, wasm_i16x8_replace_lane(splat(kFlatPenalty), B_DC_PRED, 0));
}

ALWAYS_INLINE choice best_of_eight(const search* self, const uint16_t mode_rates[NUM_BMODES], int context) {
  const tries* const these = &self->eight_modes;
  const lanes side_rate = {add(wasm_v128_load32_lane(mode_rates + B_HD_PRED, wasm_v128_load(mode_rates), 3), these->penalty.all)};
  const lanes least_rate = {batch_least_rate(&these->blocks, self->coder, splat(context))};
  const wide rate = widen(wasm_u16x8_add_sat(least_rate.all, side_rate.all));
  const wide distortion = wide_load(these->distortion);
  const v128_t lambda = wasm_i32x4_splat(self->segment->lambda_i4), weight = wasm_i32x4_splat(kDistortionWeight);
  wide score = {wasm_i32x4_add(wasm_i32x4_mul(rate.low, lambda), wasm_i32x4_mul(distortion.low, weight)),
                wasm_i32x4_add(wasm_i32x4_mul(rate.high, lambda), wasm_i32x4_mul(distortion.high, weight))};
  uint32_t rates[kLanes];
  wide_store(rates, rate);
  for (uint32_t rough = batch_rough_lanes(&these->blocks);;) {
    const int lane = __builtin_ctz(lanes_of_least(score));
    if (!(rough >> lane & 1)) {
      return (choice){these, lane, kModeOfLane[lane], rates[lane], score_of(self, rates[lane], these->distortion[lane])};
    }
    rough ^= 1u << lane;
    rates[lane] = (uint32_t)(side_rate.lane[lane] + exact_rate(self, these, lane, context, &least_rate));
    const v128_t exact = wasm_u32x4_splat(score_of(self, rates[lane], these->distortion[lane])), which = wasm_i32x4_splat(lane);
    score.low = wasm_v128_bitselect(exact, score.low, wasm_i32x4_eq(which, wasm_i32x4_make(0, 1, 2, 3)));
    score.high = wasm_v128_bitselect(exact, score.high, wasm_i32x4_eq(which, wasm_i32x4_make(4, 5, 6, 7)));
  }
}

// A tie goes to the lower mode.
ALWAYS_INLINE bool beats(const choice* best, uint32_t score, int mode) { return score < best->score + (mode < best->mode); }

ALWAYS_INLINE void consider_leftward_modes(const search* self, int x, const uint16_t mode_rates[NUM_BMODES], int context, choice* best) {
  const tries* const these = &self->leftward_modes;
  const lanes least_rate = {batch_least_rate(&these->blocks, self->coder, splat(context))};
  for (int mode = B_LD_PRED, lane = x; mode <= B_VL_PRED; ++mode, lane += 4) {
    const uint32_t side_rate = mode_rates[mode] + (uint32_t)these->penalty.lane[lane];
    uint32_t rate = side_rate + (uint16_t)least_rate.lane[lane];
    if (!beats(best, score_of(self, rate, these->distortion[lane]), mode)) continue;
    if (batch_rough_lanes(&these->blocks) >> lane & 1) rate = side_rate + (uint32_t)exact_rate(self, these, lane, context, &least_rate);
    const uint32_t score = score_of(self, rate, these->distortion[lane]);
    if (beats(best, score, mode)) *best = (choice){these, lane, mode, rate, score};
  }
}

// Four pixels of a lane as the bytes of a word.
ALWAYS_INLINE uint32_t word_of(const int16_t* lane, int first, int step) {
  uint32_t word = 0;
  UNROLLED for (int i = 0; i < 4; ++i) word |= (uint32_t)(uint16_t)lane[kLanes * (first + i * step)] << 8 * i;
  return word;
}

NEVER_INLINE bool decide_subblocks(decider* decision, VP8EncIterator* it, score_t rival, VP8ModeScore* result, luma_rim* rim) {
  enum { kRateOfHavingSubblocks = 211 };
  const VP8Encoder* const encoder = it->enc;
  search self;
  self.coder = &decision->coders[it->mb->segment][kLumaWithDc];
  self.segment = &encoder->dqm[it->mb->segment];

  // The row above each row of blocks, from the corner on. All rows share the four pixels beyond the macroblock.
  uint8_t above[5][1 + 16 + 4], right[16], modes[16];
  memcpy(above[0] + 1, it->y_top, 16);
  uint32_t beyond = it->y_top[15] * 0x01010101u;
  if (it->x < encoder->mb_w - 1) memcpy(&beyond, it->y_top + 16, sizeof beyond);

  const neighbours outside = macroblock_neighbours(it, 0);
  uint32_t nonzero = 0;
  int all_mode_rates = 0;
  score_t score = kRateOfHavingSubblocks * self.segment->lambda_mode;
  for (int y = 0; y < 4; ++y) {
    const batch_source* const half = &decision->current.source[y / 2];
    above[y][0] = it->y_left[4 * y - 1];
    memcpy(above[y] + 1 + 16, &beyond, sizeof beyond);
    uint32_t left;
    memcpy(&left, it->y_left + 4 * y, sizeof left);
    left = __builtin_bswap32(left);
    int left_mode = it->preds[y * encoder->preds_w - 1];
    const uint8_t* const modes_above = y ? modes + 4 * (y - 1) : it->preds - encoder->preds_w;
    bool has_tried_leftward = false;

    for (int x = 0; x < 4; ++x) {
      const int block = 4 * y + x;
      const int context = block_context((neighbours){outside.above | nonzero << 4, outside.left | (nonzero << 1 & 0xeeee)}, block);
      const uint16_t* const mode_rates = VP8FixedCostsI4[modes_above[x]][left_mode];
      try_eight_modes(&self, half, block % kLanes, left, above[y] + 4 * x);
      choice best = best_of_eight(&self, mode_rates, context);
      // On smooth ground, their own rate is enough to rule out the last two modes.
      const uint32_t least_mode_rate = mode_rates[B_LD_PRED] < mode_rates[B_VL_PRED] ? mode_rates[B_LD_PRED] : mode_rates[B_VL_PRED];
      if (score_of(&self, least_mode_rate, 0) <= best.score) {
        if (!has_tried_leftward) try_leftward_modes(&self, half, y % 2, above[y] + 1);
        has_tried_leftward = true;
        consider_leftward_modes(&self, x, mode_rates, context, &best);
      }

      score += (score_t)best.rate * self.segment->lambda_mode + (score_t)best.among->distortion[best.lane] * kDistortionWeight;
      all_mode_rates += mode_rates[best.mode];
      if (score >= rival || all_mode_rates > encoder->max_i4_header_bits) return false;

      const batch* const blocks = &best.among->blocks;
      const int16_t* const pixels = (const int16_t*)blocks->pixels + best.lane;
      left = word_of(pixels, 15, -4);
      const uint32_t bottom = word_of(pixels, 12, 1);
      memcpy(above[y + 1] + 1 + 4 * x, &bottom, sizeof bottom);
      batch_copy_levels(blocks, best.lane, result->y_ac_levels[block]);
      nonzero |= (uint32_t)(blocks->highest_level.lane[best.lane] != 0) << block;
      modes[block] = (uint8_t)(left_mode = best.mode);
    }
    left = __builtin_bswap32(left);
    memcpy(right + 4 * y, &left, sizeof left);
  }

  VP8SetIntra4Mode(it, modes);
  result->H = kRateOfHavingSubblocks + all_mode_rates;
  result->nz = nonzero;
  memcpy(rim->right, right, sizeof right);
  memcpy(rim->bottom, above[4] + 1, sizeof rim->bottom);
  return true;
}
