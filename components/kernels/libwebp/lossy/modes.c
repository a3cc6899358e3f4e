// Takes the place of tree_enc.c, whose tables it keeps, to write the macroblocks' modes as tokens. A subblock's are one pattern.

#define VP8CodeIntraModes upstream_code_modes
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "src/enc/tree_enc.c"
#pragma clang attribute pop
#undef VP8CodeIntraModes

#include "components/kernels/libwebp/lossy/bool_writer.h"

// The slots. The last has a row of kSubblockBranches for each pair of neighbouring modes.
enum { kIsWhole, kIsHOrTm, kIsTm, kIsV, kChromaNotDc, kChromaNotV, kChromaNotH, kSkips, kSegment, kSubblock = kSegment + 3 };
enum { kSubblockBranches = NUM_BMODES - 1 };
static const uint8_t kFixedProbabilities[kSkips] = {145, 156, 128, 163, 142, 114, 183};

// The way to each subblock mode, as twice the branch plus the bit. The last lane has the length.
static const uint16_t kPaths[NUM_BMODES][kLanes] = {
    [B_DC_PRED] = {0, [7] = 1},
    [B_TM_PRED] = {1, 2, [7] = 2},
    [B_VE_PRED] = {1, 3, 4, [7] = 3},
    [B_HE_PRED] = {1, 3, 5, 6, 8, [7] = 5},
    [B_RD_PRED] = {1, 3, 5, 6, 9, 10, [7] = 6},
    [B_VR_PRED] = {1, 3, 5, 6, 9, 11, [7] = 6},
    [B_LD_PRED] = {1, 3, 5, 7, 12, [7] = 5},
    [B_VL_PRED] = {1, 3, 5, 7, 13, 14, [7] = 6},
    [B_HD_PRED] = {1, 3, 5, 7, 13, 15, 16, 7},
    [B_HU_PRED] = {1, 3, 5, 7, 13, 15, 17, 7},
};

NEVER_INLINE static void write_macroblock(bool_writer* writer, const VP8Encoder* encoder, VP8MBInfo info, const uint8_t* modes) {
  uint16_t tokens[18 * kLanes], *to = tokens;
  if (encoder->segment_hdr.update_map) put_token(&to, 0, kSegment + 1 + put_token(&to, 0, kSegment, info.segment / 2), info.segment % 2);
  if (encoder->proba.use_skip_proba) put_token(&to, 0, kSkips, info.skip);
  if (put_token(&to, 0, kIsWhole, info.type)) {
    const bool is_h_or_tm = put_token(&to, 0, kIsHOrTm, *modes == H_PRED || *modes == TM_PRED);
    put_token(&to, 0, is_h_or_tm ? kIsTm : kIsV, *modes == TM_PRED || *modes == V_PRED);
  } else {
    const int stride = encoder->preds_w;
    for (int y = 0; y < 4; ++y, modes += stride) {
      UNROLLED for (int x = 0; x < 4; ++x) {
        const int row = kSubblock + kSubblockBranches * (NUM_BMODES * modes[x - stride] + modes[x - 1]);
        const uint16_t* const path = kPaths[modes[x]];
        wasm_v128_store(to, add(wasm_v128_load(path), splat(2 * row)));
        to += path[kLanes - 1];
      }
    }
  }
  if (put_token(&to, 0, kChromaNotDc, info.uv_mode != DC_PRED) && put_token(&to, 0, kChromaNotV, info.uv_mode != V_PRED)) {
    put_token(&to, 0, kChromaNotH, info.uv_mode != H_PRED);
  }
  bool_writer_write(writer, tokens, to);
}

void VP8CodeIntraModes(VP8Encoder* const encoder) {
  bool_writer* const writer = WebPSafeMalloc(1, sizeof *writer);
  bool_writer_set_probabilities(writer, 0, kFixedProbabilities, sizeof kFixedProbabilities);
  bool_writer_set_probabilities(writer, kSkips, &encoder->proba.skip_proba, 1);
  bool_writer_set_probabilities(writer, kSegment, encoder->proba.segments, sizeof encoder->proba.segments);
  bool_writer_set_probabilities(writer, kSubblock, (const uint8_t*)kBModesProba, sizeof kBModesProba);
  bool_writer_start(writer, &encoder->bw);
  const VP8MBInfo* info = encoder->mb_info;
  for (int y = 0; y < encoder->mb_h; ++y) {
    for (int x = 0; x < encoder->mb_w; ++x) write_macroblock(writer, encoder, *info++, encoder->preds + 4 * (y * encoder->preds_w + x));
  }
  bool_writer_finish(writer);
  WebPSafeFree(writer);
}
