// The modes that span a macroblock. A score is found in stages, each of which can only raise it, and only the mode
// that leads goes on to its next stage. So most modes are never reconstructed.

#include "components/kernels/libwebp/lossy/decision.h"

#include <stdlib.h>

#include "src/enc/cost_enc.h"

SMALL void decider_prepare(decider* self, const VP8Encoder* encoder) {
  for (int kind = 0; kind < NUM_TYPES; ++kind) {
    batch_set_rates(&self->coders[0][kind], &encoder->proba, kind);
    for (int i = 0; i < encoder->segment_hdr.num_segments; ++i) {
      const VP8SegmentInfo* const segment = &encoder->dqm[i];
      if (i) self->coders[i][kind] = self->coders[0][kind];
      batch_set_quantizer(&self->coders[i][kind], kind == kChroma ? &segment->uv : kind == kLumaDcs ? &segment->y2 : &segment->y1);
    }
  }
}

typedef struct {
  enum { kRoughRate, kExactRate, kScored } stage;
  uint32_t nonzero;
  neighbours around;
  int rate, distortion;  // The rate includes the mode's own.
} trial;

// The mode with the least score so far. A tie goes to the lower mode.
static int leader(const trial trials[NUM_PRED_MODES], int lambda) {
  int best = 0;
  score_t least = MAX_COST;
  UNROLLED for (int mode = 0; mode < NUM_PRED_MODES; ++mode) {
    const score_t score = (score_t)trials[mode].rate * lambda + (score_t)trials[mode].distortion * kDistortionWeight;
    best = score < least ? mode : best;
    least = score < least ? score : least;
  }
  return best;
}

ALWAYS_INLINE v128_t bits_to_lanes(uint32_t bits) {
  return wasm_i16x8_min(wasm_v128_and(splat((int)bits), wasm_i16x8_make(1, 2, 4, 8, 16, 32, 64, 128)), splat(1));
}

// The rate of those blocks of a batch for which the tables are exact, and the least that the others can have.
NEVER_INLINE static v128_t least_rates(const batch* blocks, const batch_coder* coder, const trial* self, int first_block) {
  const v128_t contexts = add(bits_to_lanes(self->around.above >> first_block), bits_to_lanes(self->around.left >> first_block));
  return batch_least_rate(blocks, coder, contexts);
}

NEVER_INLINE static void make_rate_exact(const batch* blocks, const batch_coder* coder, trial* self, int first_block) {
  uint32_t rough = batch_rough_lanes(blocks);
  if (!rough) return;
  const lanes least = {least_rates(blocks, coder, self, first_block)};
  for (; rough; rough &= rough - 1) {
    const int lane = __builtin_ctz(rough);
    self->rate += batch_rate_beyond(blocks, lane, coder, block_context(self->around, first_block + lane), (uint16_t)least.lane[lane]);
  }
}

ALWAYS_INLINE uint32_t total(const uint32_t errors[kLanes]) {
  const wide all = wide_load(errors);
  return sum_of_words(wasm_i32x4_add(all.low, all.high));
}

NEVER_INLINE static void copy_all_levels(const batch* blocks, int16_t levels[kLanes][16]) {
  UNROLLED for (int lane = kLanes - 1; lane >= 0; --lane) {
    keep((lanes*)levels[lane] + 1, splat(0));
    keep((lanes*)levels[lane], splat(0));
  }
  for (uint32_t nonzero = batch_nonzero_lanes(blocks); nonzero; nonzero &= nonzero - 1) {
    batch_copy_levels(blocks, __builtin_ctz(nonzero), levels[__builtin_ctz(nonzero)]);
  }
}

static bool is_one_shade(const batch_source luma[2]) {
  const v128_t first = splat(luma[0].pixels[0].lane[0]);
  for (int i = 0; i < 16; ++i) {
    if (wasm_v128_any_true(wasm_v128_or(sub(luma[0].pixels[i].all, first), sub(luma[1].pixels[i].all, first)))) return false;
  }
  return true;
}

// Codes the DCs of the luma blocks, with a lane for each mode. Leaves what a decoder makes of them in `pixels`.
NEVER_INLINE static void code_luma_dcs(decider* self, const batch_coder* coder) {
  batch* const dcs = &self->luma_dcs;
  CHECK_BOUNDS_ONCE(dcs);
  for (int half = 0; half < 2; ++half) {
    const wide first = pair_up(self->trials[0][half].coefficients[0].all, self->trials[2][half].coefficients[0].all);
    const wide second = pair_up(self->trials[1][half].coefficients[0].all, self->trials[3][half].coefficients[0].all);
    const wide low = pair_up(first.low, second.low), high = pair_up(first.high, second.high);
    const v128_t two_blocks[4] = {low.low, low.high, high.low, high.high};
    UNROLLED for (int i = 0; i < 4; ++i) {
      dcs->pixels[8 * half + 2 * i].all = wasm_i64x2_shuffle(two_blocks[i], two_blocks[i], 0, 0);
      dcs->pixels[8 * half + 2 * i + 1].all = wasm_i64x2_shuffle(two_blocks[i], two_blocks[i], 1, 1);
    }
  }
  batch_hadamard(&dcs->pixels, 0, 1);
  UNROLLED for (int i = 0; i < 16; ++i) keep(&dcs->coefficients[kCodingOrder[i]], fetch(&dcs->pixels[i]));
  batch_quantize(dcs, coder);
  const v128_t dc_step = coder->dc_step.all, ac_step = coder->ac_step.all;
  UNROLLED for (int i = 0; i < 16; ++i) dcs->pixels[i].all = wasm_i16x8_mul(dcs->levels[kCodingOrder[i]].all, i ? ac_step : dc_step);
  batch_hadamard(&dcs->pixels, 3, 3);
}

// The loop filter must be strong enough for the steps between blocks that have only a DC.
static void note_steps(VP8SegmentInfo* segment, const int16_t dc_levels[16]) {
  for (int position = 1; position <= 4; position *= 2) {
    if (abs(dc_levels[position]) > segment->max_edge) segment->max_edge = abs(dc_levels[position]);
  }
}

// Returns the score to set against that of subblocks.
NEVER_INLINE static score_t decide_luma(decider* self, VP8EncIterator* it, VP8ModeScore* result, luma_rim* rim) {
  VP8SegmentInfo* const segment = &it->enc->dqm[it->mb->segment];
  const batch_coder* const coder = &self->coders[it->mb->segment][kLumaWithoutDc];
  const batch_coder* const dc_coder = &self->coders[it->mb->segment][kLumaDcs];
  const batch_source* const source = self->current.source;
  const batch* const dcs = &self->luma_dcs;

  // Distortion counts double in a macroblock of one shade, up to the first mode that gives it an AC level.
  int doubled_modes = is_one_shade(source) ? NUM_PRED_MODES : 0;
  trial trials[NUM_PRED_MODES];
  for (int mode = 0; mode < NUM_PRED_MODES; ++mode) {
    uint32_t nonzero = 0;
    for (int half = 0; half < 2; ++half) {
      batch* const blocks = &self->trials[mode][half];
      macroblock_predict(&self->current.edges[half], mode, blocks);
      batch_transform(blocks, &source[half]);
      batch_quantize(blocks, coder);
      nonzero |= batch_nonzero_lanes(blocks) << kLanes * half;
    }
    trial* const next = &trials[mode];
    *next = (trial){.nonzero = nonzero, .around = macroblock_neighbours(it, nonzero), .rate = VP8FixedCostsI16[mode]};
    for (int half = 0; half < 2; ++half) next->rate += sum_of_lanes(least_rates(&self->trials[mode][half], coder, next, kLanes * half));
    if (nonzero && mode < doubled_modes) doubled_modes = mode;
  }
  code_luma_dcs(self, dc_coder);
  const int dc_context = block_context(trials[0].around, kLumaDcsBit);
  const lanes least_dc_rate = {batch_least_rate(dcs, dc_coder, splat(dc_context))};
  for (int mode = 0; mode < NUM_PRED_MODES; ++mode) trials[mode].rate += (uint16_t)least_dc_rate.lane[mode];

  int mode, squared_errors[NUM_PRED_MODES];
  while (trials[mode = leader(trials, segment->lambda_i16)].stage != kScored) {
    trial* const best = &trials[mode];
    batch* const halves = self->trials[mode];
    if (best->stage++ == kRoughRate) {
      for (int half = 0; half < 2; ++half) make_rate_exact(&halves[half], coder, best, kLanes * half);
      if (batch_rough_lanes(dcs) >> mode & 1) {
        best->rate += batch_rate_beyond(dcs, mode, dc_coder, dc_context, (uint16_t)least_dc_rate.lane[mode]);
      }
      continue;
    }
    uint32_t squared_error = 0, texture_error = 0;
    for (int half = 0; half < 2; ++half) {
      lanes dc;
      UNROLLED for (int lane = 0; lane < kLanes; ++lane) dc.lane[lane] = dcs->pixels[kLanes * half + lane].lane[mode];
      batch_reconstruct(&halves[half], &source[half], dc.all, coder->ac_step.all, true);
      squared_error += total(halves[half].squared_error);
      texture_error += total(halves[half].texture_error);
    }
    squared_errors[mode] = (int)squared_error << (mode < doubled_modes);
    best->distortion = (int)(squared_error + weigh_texture(segment, texture_error)) << (mode < doubled_modes);
  }

  const trial* const best = &trials[mode];
  result->mode_i16 = mode;
  result->H = VP8FixedCostsI16[mode];
  result->nz = best->nonzero | (uint32_t)(dcs->highest_level.lane[mode] != 0) << kLumaDcsBit;
  batch_copy_levels(dcs, mode, result->y_dc_levels);
  if (result->nz == 1 << kLumaDcsBit && squared_errors[mode] > segment->min_disto) note_steps(segment, result->y_dc_levels);
  macroblock_find_rim(self->trials[mode][0].pixels, self->trials[mode][1].pixels, rim);
  return (score_t)best->rate * segment->lambda_mode + (score_t)best->distortion * kDistortionWeight;
}

// Adds to a chroma DC the errors of the blocks above it and to its left. Returns half of its own error.
ALWAYS_INLINE int diffuse_into(int16_t* dc, int above, int left, const VP8Matrix* matrix) {
  const int value = *dc + ((7 * above + 8 * left) >> 3);
  const int rounded = QUANTDIV((uint32_t)abs(value), matrix->iq[0], matrix->bias[0]) * matrix->q[0];
  *dc = (int16_t)value;
  return (value - (value < 0 ? -rounded : rounded)) >> 1;
}

typedef struct {
  DError below, right;
} passed_errors;

ALWAYS_INLINE void diffuse_errors(const VP8EncIterator* it, const VP8Matrix* matrix, lanes* dcs, passed_errors* passed) {
  UNROLLED for (int plane = 0; plane < 2; ++plane) {
    const int8_t *const above = it->top_derr[it->x][plane], *const left = it->left_derr[plane];
    int16_t* const dc = dcs->lane + 4 * plane;
    const int first = diffuse_into(dc, above[0], left[0], matrix);
    const int upper_right = diffuse_into(dc + 1, above[1], first, matrix), lower_left = diffuse_into(dc + 2, first, left[1], matrix);
    const int last = diffuse_into(dc + 3, upper_right, lower_left, matrix);
    passed->right[plane][0] = (int8_t)upper_right;
    passed->right[plane][1] = (int8_t)(3 * last >> 2);
    passed->below[plane][0] = (int8_t)lower_left;
    passed->below[plane][1] = (int8_t)(last - (3 * last >> 2));
  }
}

// Returns the chosen blocks.
NEVER_INLINE static const batch* decide_chroma(decider* self, VP8EncIterator* it, VP8ModeScore* result) {
  enum { kMostFlatLevels = 2 };
  const VP8SegmentInfo* const segment = &it->enc->dqm[it->mb->segment];
  const batch_coder* const coder = &self->coders[it->mb->segment][kChroma];
  const batch_source* const source = &self->current.source[kBothChroma];

  trial trials[NUM_PRED_MODES];
  passed_errors passed[NUM_PRED_MODES];
  for (int mode = 0; mode < NUM_PRED_MODES; ++mode) {
    batch* const blocks = self->trials[mode];
    macroblock_predict(&self->current.edges[kBothChroma], mode, blocks);
    batch_transform(blocks, source);
    if (it->top_derr) diffuse_errors(it, &segment->uv, blocks->coefficients, &passed[mode]);
  }
  for (int mode = 0; mode < NUM_PRED_MODES; ++mode) {
    batch* const blocks = self->trials[mode];
    batch_quantize(blocks, coder);
    const uint32_t nonzero = batch_nonzero_lanes(blocks) << kChromaBit;
    trial* const next = &trials[mode];
    *next = (trial){.nonzero = nonzero, .around = macroblock_neighbours(it, nonzero), .rate = VP8FixedCostsUV[mode]};
    next->rate += sum_of_lanes(least_rates(blocks, coder, next, kChromaBit));
    if (mode != DC_PRED && sum_of_lanes(blocks->ac_count.all) <= kMostFlatLevels) next->rate += kLanes * kFlatPenalty;
  }

  int mode;
  while (trials[mode = leader(trials, segment->lambda_uv)].stage != kScored) {
    batch* const blocks = self->trials[mode];
    make_rate_exact(blocks, coder, &trials[mode], kChromaBit);
    batch_reconstruct(blocks, source, wasm_i16x8_mul(blocks->levels[0].all, coder->dc_step.all), coder->ac_step.all, false);
    trials[mode].distortion = (int)total(blocks->squared_error);
    trials[mode].stage = kScored;
  }

  VP8SetIntraUVMode(it, mode);
  result->H += VP8FixedCostsUV[mode];
  result->nz |= trials[mode].nonzero;
  copy_all_levels(self->trials[mode], result->uv_levels);
  if (it->top_derr) {
    memcpy(it->top_derr[it->x], passed[mode].below, sizeof(DError));
    memcpy(it->left_derr, passed[mode].right, sizeof(DError));
  }
  return self->trials[mode];
}

NEVER_INLINE void decide_macroblock(decider* self, VP8EncIterator* it, VP8ModeScore* result) {
  macroblock_spread(&self->current, it);
  for (int half = 0; half < 2; ++half) batch_measure_texture(&self->current.source[half]);
  luma_rim rim;
  const score_t score = decide_luma(self, it, result, &rim);
  if (!it->enc->max_i4_header_bits || !decide_subblocks(self, it, score, result, &rim)) {
    VP8SetIntra16Mode(it, result->mode_i16);
    for (int half = 0; half < 2; ++half) copy_all_levels(&self->trials[result->mode_i16][half], result->y_ac_levels + kLanes * half);
  }
  macroblock_pass_on(it, &rim, decide_chroma(self, it, result)->pixels);
  VP8SetSkip(it, !result->nz);
}
