// Takes the place of analysis_enc.c, whose clustering it keeps. A macroblock is rated by the histogram of its coefficients,
// of which only the highest bin in use and the fullest bin matter. So bins are counted by vector, and only while one can be fullest.

#define VP8EncAnalyze upstream_analyze
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#include "src/enc/analysis_enc.c"
#pragma clang attribute pop
#undef VP8EncAnalyze

#include "components/kernels/libwebp/lossy/macroblock.h"

// How widely the coefficients of some parts are spread, under one mode.
NEVER_INLINE static int spread_under(const macroblock* current, int first_part, int parts, int mode) {
  v128_t bins[16], highest = splat(0);
  for (int part = 0; part < parts; ++part) {
    batch blocks;
    macroblock_predict(&current->edges[first_part + part], mode, &blocks);
    batch_transform(&blocks, &current->source[first_part + part]);
    UNROLLED for (int i = 7; i >= 0; --i) {
      const lanes* const two = &blocks.coefficients[2 * i];
      const v128_t magnitudes = wasm_u8x16_narrow_i16x8(wasm_i16x8_abs(two[0].all), wasm_i16x8_abs(two[1].all));
      bins[8 * part + i] = wasm_v128_and(magnitudes, wasm_u8x16_splat(MAX_COEFF_THRESH * 8));
      highest = wasm_u8x16_max(highest, bins[8 * part + i]);
    }
  }
  highest = wasm_u8x16_max(highest, wasm_i32x4_shuffle(highest, highest, 2, 3, 0, 1));
  highest = wasm_u8x16_max(highest, wasm_i32x4_shuffle(highest, highest, 1, 0, 3, 2));
  highest = wasm_u8x16_max(highest, wasm_u32x4_shr(highest, 16));
  highest = wasm_u8x16_max(highest, high_bytes(highest));

  int fullest = 0;
  for (int bin = 0, uncounted = parts * 16 * kLanes; uncounted > fullest; ++bin) {
    const v128_t wanted = wasm_u8x16_splat((uint8_t)(8 * bin));
    v128_t counts = splat(0);
    for (int part = 0; part < parts; ++part) {
      UNROLLED for (int i = 7; i >= 0; --i) counts = wasm_i8x16_sub(counts, wasm_i8x16_eq(bins[8 * part + i], wanted));
    }
    const int count = (int)sum_of_lanes(wasm_u16x8_extadd_pairwise_u8x16(counts));
    fullest = count > fullest ? count : fullest;
    uncounted -= count;
  }
  return ALPHA_SCALE * (wasm_u8x16_extract_lane(highest, 0) / 8) / fullest;
}

// Rates a macroblock as if all before it were coded without loss, and returns the spread of its chroma.
NEVER_INLINE static int rate_macroblock(VP8EncIterator* it) {
  macroblock current;
  macroblock_import(it);
  macroblock_spread(&current, it);
  int luma = 0;
  if (it->enc->method <= 1) {
    FastMBAnalyze(it);
  } else {
    const int by_mean = spread_under(&current, kUpperLuma, 2, DC_PRED);
    const int by_true_motion = spread_under(&current, kUpperLuma, 2, TM_PRED);
    luma = by_mean > by_true_motion ? by_mean : by_true_motion;
  }
  const int by_mean = spread_under(&current, kBothChroma, 1, DC_PRED);
  const int by_true_motion = spread_under(&current, kBothChroma, 1, TM_PRED);
  const int chroma = by_mean > by_true_motion ? by_mean : by_true_motion;
  VP8SetIntraUVMode(it, by_true_motion < by_mean ? TM_PRED : DC_PRED);
  it->mb->alpha = (uint8_t)FinalAlphaValue((3 * luma + chroma + 2) / 4);

  luma_rim rim;
  macroblock_find_rim(current.source[kUpperLuma].pixels, current.source[kLowerLuma].pixels, &rim);
  macroblock_pass_on(it, &rim, current.source[kBothChroma].pixels);
  return chroma;
}

int VP8EncAnalyze(VP8Encoder* const encoder) {
  ResetAllMBInfo(encoder);
  if (encoder->segment_hdr.num_segments == 1 && encoder->method > 1 && !encoder->config->emulate_jpeg_size) return true;
  VP8EncIterator it;
  VP8IteratorInit(encoder, &it);
  int histogram[MAX_ALPHA + 1] = {0};
  do {
    encoder->uv_alpha += rate_macroblock(&it);
    encoder->alpha += it.mb->alpha;
    ++histogram[it.mb->alpha];
  } while (VP8IteratorNext(&it));
  encoder->alpha /= encoder->mb_w * encoder->mb_h;
  encoder->uv_alpha /= encoder->mb_w * encoder->mb_h;
  AssignSegments(encoder, histogram);
  return true;
}
