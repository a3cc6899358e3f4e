// Chooses a macroblock's modes and levels exactly as VP8Decimate does at RD_OPT_BASIC: by the least sum of rate and distortion.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_DECISION_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_DECISION_H_

#include "components/kernels/libwebp/lossy/macroblock.h"

typedef struct {
  macroblock current;
  batch trials[NUM_PRED_MODES][2], luma_dcs;
  batch_coder coders[NUM_MB_SEGMENTS][NUM_TYPES];
} decider;

// Takes up the encoder's quantizers and costs. Call it whenever they change.
void decider_prepare(decider* self, const VP8Encoder* encoder);

// Sets the macroblock's modes, and the levels, `nz` and `H` of the result. Passes its edges on.
void decide_macroblock(decider* self, VP8EncIterator* it, VP8ModeScore* result);

// What a unit of distortion weighs, where a unit of rate weighs some lambda.
enum { kDistortionWeight = 256 };

// The rate that is added to a block of next to no detail, unless the mean predicts it.
enum { kFlatPenalty = 140 };

// Gives each luma block a mode of its own, if that scores below `rival`. Otherwise returns false, having changed only the luma levels.
bool decide_subblocks(decider* self, VP8EncIterator* it, score_t rival, VP8ModeScore* result, luma_rim* rim);

ALWAYS_INLINE uint32_t weigh_texture(const VP8SegmentInfo* segment, uint32_t error) {
  return ((uint32_t)segment->tlambda * error + 128) >> 8;
}

#endif
