// Predicts a macroblock and adds its residuals, straight into the rows that the loop filter takes.
//
// Upstream works in a buffer that it copies from and to, and calls through a pointer for each block's mode and transform.
// Here the transforms take two blocks at once, and all modes of a subblock but the mean are one formula.

#include <string.h>

#include "components/kernels/libwebp/decoder/inverse_dct.h"

// A subblock's edge is a vector: the corner in byte 3, then the 8 samples above, and then the 4 to the left.
enum { kCornerLane = 3, kAboveLane = 4, kLeftLane = 12, kNoLane = 0x80 };

// For each sample, the lanes of the edge that make it: (before + 2 * middle + after) / 4 + plus - minus.
struct subblock_predictor {
  _Alignas(16) uint8_t before[16], middle[16], after[16], plus[16], minus[16];
};

// Counts along the edge from its lowest sample, 0, through the corner, 4, to the last one above, 12.
static uint8_t lane_of(int place) { return (uint8_t)(place < 0 ? 15 : place < 4 ? 15 - place : place > 12 ? 11 : place - 1); }

SMALL reconstructor reconstructor_of(const VP8Decoder* dec) {
  // From B_VE_PRED on. 'a' + place smooths the three samples around that place, and 'A' + place averages it with the next.
  static const char kDirections[][17] = {"fghifghifghifghi", "ddddccccbbbbaaaa", "efghdefgcdefbcde", "EFGHefghdEFGcefg",
                                         "ghijhijkijkljklm", "FGHIghijGHIkhijl", "DefgCdDeBcCdAbBc", "CcBbBbAaAa@@@@@@"};
  subblock_predictor* const all = memset(wasm_guard_malloc(NUM_BMODES * sizeof *all), kNoLane, NUM_BMODES * sizeof *all);
  for (int i = 0; i < 16; ++i) {
    subblock_predictor* p = all + B_TM_PRED;
    p->before[i] = p->middle[i] = p->after[i] = (uint8_t)(kAboveLane + i % 4);
    p->plus[i] = (uint8_t)(kLeftLane + i / 4);
    p->minus[i] = kCornerLane;
    for (int mode = B_VE_PRED; mode < NUM_BMODES; ++mode) {
      const char letter = kDirections[mode - B_VE_PRED][i];
      const int place = letter - (letter < 'a' ? 'A' : 'a');
      p = all + mode;
      p->before[i] = lane_of(letter < 'a' ? place + 1 : place - 1);
      p->middle[i] = lane_of(place);
      p->after[i] = lane_of(place + 1);
    }
  }
  memset(dec->yuv_t, 127, (size_t)dec->mb_w * sizeof *dec->yuv_t);
  return (reconstructor){dec, all, {0}};
}

// Returns base + plus - minus, clamped.
ALWAYS_INLINE v128_t offset_by(v128_t base, v128_t plus, v128_t minus) {
  return wasm_u8x16_sub_sat(wasm_u8x16_add_sat(base, wasm_u8x16_sub_sat(plus, minus)), wasm_u8x16_sub_sat(minus, plus));
}

// Returns the sum of eight 16-bit lanes in the lowest.
ALWAYS_INLINE v128_t total_of(v128_t a) {
  a = wasm_i16x8_add(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
  a = wasm_i16x8_add(a, wasm_i32x4_shuffle(a, a, 1, 0, 3, 2));
  return wasm_i16x8_add(a, wasm_u32x4_shr(a, 16));
}

ALWAYS_INLINE v128_t pick(v128_t edge, const uint8_t* lanes) { return wasm_i8x16_swizzle(edge, wasm_v128_load(lanes)); }

ALWAYS_INLINE v128_t predict_subblock(const subblock_predictor* p, v128_t edge) {
  const v128_t before = pick(edge, p->before), after = pick(edge, p->after);
  const v128_t outer = wasm_i8x16_sub(wasm_u8x16_avgr(before, after), wasm_v128_and(wasm_v128_xor(before, after), wasm_i8x16_splat(1)));
  return offset_by(wasm_u8x16_avgr(outer, pick(edge, p->middle)), pick(edge, p->plus), pick(edge, p->minus));
}

// Each 16-bit lane has the sum of the four bytes that each word has.
ALWAYS_INLINE v128_t sum_of_four(v128_t words) {
  const v128_t pairs = wasm_u16x8_extadd_pairwise_u8x16(words);
  return wasm_i16x8_add(pairs, wasm_i16x8_shuffle(pairs, wasm_i16x8_splat(0), 1, 0, 3, 2, 5, 4, 7, 6));
}

ALWAYS_INLINE v128_t add_residual(v128_t samples, wide residual) {
  return wasm_u8x16_narrow_i16x8(wasm_i16x8_add(wasm_u16x8_extend_low_u8x16(samples), residual.low), wasm_i16x8_add(wasm_u16x8_extend_high_u8x16(samples), residual.high));
}

// Upstream's short cuts for a luma block of up to three coefficients do not wrap. That shows only with values that no encoder writes.
COLD static void transform_without_wrapping(const block_pair* pair, const uint8_t* counts, pair_residual* out) {
  for (int side = 0; side < 2; ++side) {
    const int dc = pair->rows[0][side][0], slopes[] = {pair->rows[0][side][1], pair->rows[1][side][0]};
    for (int i = 0; i < 16 && counts[side] <= 3; ++i) {
      int sum = dc + 4;
      for (int axis = 0; axis < 2; ++axis) {
        const int at = axis ? i / 4 : i % 4, wave = slopes[axis] + (slopes[axis] * (at % 3 ? kSine : kCosine) >> 16);
        sum += at < 2 ? wave : -wave;
      }
      ((int16_t*)out)[16 * side + i] = (int16_t)(sum >> 3);
    }
  }
}

NEVER_INLINE static void transform(block_pair* pair, pair_residual* out) { *out = inverse_dct(pair); }

ALWAYS_INLINE void transform_luma(block_pair* pair, const uint8_t* counts, pair_residual* out) {
  const v128_t largest = wasm_u16x8_max(wasm_i16x8_abs(wasm_v128_load(pair->rows[1])), wasm_i16x8_abs(wasm_v128_load(pair->rows[0])));
  if (__builtin_expect(!wasm_v128_any_true(wasm_u16x8_shr(largest, 13)), 1)) return transform(pair, out);
  const block_pair kept = *pair;
  transform(pair, out);
  transform_without_wrapping(&kept, counts, out);
}

// One plane of a macroblock.
typedef struct {
  uint8_t *samples, *above;
  const uint8_t* left;
  int stride, left_stride;  // The second is 0 at the picture's edge.
  uint8_t corner;
} square;

ALWAYS_INLINE v128_t four_lefts(const uint8_t* left, int stride) {
  return wasm_u32x4_splat(left[0] | left[stride] << 8 | left[2 * stride] << 16 | (uint32_t)left[3 * stride] << 24);
}

// `window` starts four samples before the block's own above, and `left` has its left edge in each word.
ALWAYS_INLINE v128_t make_subblock(const subblock_predictor* predictors, int mode, v128_t window, v128_t left, const wide* residual) {
  if (mode != B_DC_PRED) return add_residual(predict_subblock(predictors + mode, wasm_i32x4_shuffle(window, left, 0, 1, 2, 7)), *residual);
  const v128_t aboves = wasm_i16x8_add(sum_of_four(wasm_i32x4_shuffle(window, window, 1, 1, 1, 1)), wasm_i16x8_splat(4));
  const v128_t mean = wasm_u16x8_shr(wasm_i16x8_add(sum_of_four(left), aboves), 3);
  return wasm_u8x16_narrow_i16x8(wasm_i16x8_add(mean, residual->low), wasm_i16x8_add(mean, residual->high));
}

NEVER_INLINE static void make_subblocks(const subblock_predictor* predictors, const square* s, v128_t beyond, const uint8_t* modes, const pair_residual* pairs) {
  const v128_t last_column = wasm_u32x4_splat(0x0f0b0703);
  const int stride = s->stride, left_stride = s->left_stride;
  const uint8_t* lefts = s->left;
  uint8_t* out = s->samples;
  v128_t above = wasm_v128_load(s->above), corner = wasm_u8x16_splat(s->corner);
  for (const uint8_t* const end = modes + 16; modes < end; modes += 4, pairs += 2, lefts += 4 * left_stride) {
    const v128_t left = four_lefts(lefts, left_stride);
    four_vectors f;
    f.v[0] = make_subblock(predictors, modes[0], wasm_i32x4_shuffle(corner, above, 3, 4, 5, 6), left, &pairs[0].left);
    f.v[1] = make_subblock(predictors, modes[1], above, wasm_i8x16_swizzle(f.v[0], last_column), &pairs[0].right);
    f.v[2] = make_subblock(predictors, modes[2], wasm_i32x4_shuffle(above, beyond, 1, 2, 3, 4), wasm_i8x16_swizzle(f.v[1], last_column), &pairs[1].left);
    f.v[3] = make_subblock(predictors, modes[3], wasm_i32x4_shuffle(above, beyond, 2, 3, 4, 5), wasm_i8x16_swizzle(f.v[2], last_column), &pairs[1].right);
    f = transpose_words(f);
    UNROLLED for (int y = 0; y < 4; ++y, out += stride) wasm_v128_store(out, f.v[y]);
    above = f.v[3];
    corner = left;
  }
  wasm_v128_store(s->above, above);
}

ALWAYS_INLINE v128_t load_row(const uint8_t* from, int side) { return side == 16 ? wasm_v128_load(from) : wasm_v128_load64_zero(from); }

ALWAYS_INLINE void store_row(uint8_t* to, v128_t row, int side) {
  if (side == 16) {
    wasm_v128_store(to, row);
  } else {
    wasm_v128_store64_lane(to, row, 0);
  }
}

ALWAYS_INLINE void predict_square(square s, int side, int mode, bool has_above) {
  v128_t row = load_row(s.above, side);
  if (mode == H_PRED || mode == TM_PRED) {
    const v128_t corner = wasm_u8x16_splat(s.corner), above = mode == H_PRED ? corner : row;
#pragma GCC unroll 4
    for (int y = 0; y < side; ++y, s.samples += s.stride, s.left += s.left_stride) store_row(s.samples, offset_by(wasm_v128_load8_splat(s.left), above, corner), side);
    return;
  }
  if (mode == DC_PRED) {
    uint32_t lefts = 0;
    UNROLLED for (int y = 0; y < side; ++y, s.left += s.left_stride) lefts += *s.left;
    const uint32_t aboves = wasm_u16x8_extract_lane(total_of(wasm_u16x8_extadd_pairwise_u8x16(row)), 0), count = 2 * (uint32_t)side;
    const uint32_t sum = s.left_stride ? lefts + (has_above ? aboves : lefts) : has_above ? 2 * aboves : 128 * count;
    row = wasm_u8x16_splat((uint8_t)((sum + count / 2) / count));
  }
  UNROLLED for (int y = 0; y < side; ++y, s.samples += s.stride) store_row(s.samples, row, side);
}

ALWAYS_INLINE void add_rows(uint8_t* samples, int stride, four_vectors residual) {
  UNROLLED for (int y = 0; y < 4; ++y, samples += stride) {
    const v128_t sum = wasm_i16x8_add(wasm_u16x8_load8x8(samples), residual.v[y]);
    wasm_v128_store64_lane(samples, wasm_u8x16_narrow_i16x8(sum, sum), 0);
  }
}

// Returns the DCs.
ALWAYS_INLINE v128_t add_dcs(uint8_t* samples, int stride, block_pair* pair) {
  const v128_t dcs = take_dcs(pair), row = wasm_i16x8_shr(wasm_i16x8_add_sat(dcs, wasm_i16x8_splat(4)), 3);
  add_rows(samples, stride, (four_vectors){{row, row, row, row}});
  return dcs;
}

// Returns a bit for each of 16 blocks that has more than `count` coefficients.
ALWAYS_INLINE uint32_t blocks_over(const uint8_t* counts, int8_t count) { return wasm_i8x16_bitmask(wasm_i8x16_gt(wasm_v128_load(counts), wasm_i8x16_splat(count))); }

ALWAYS_INLINE bool make_luma_of_subblocks(const reconstructor* r, const square* s, v128_t beyond, const uint8_t* modes, residuals* coded) {
  pair_residual pairs[8];
  UNROLLED for (int i = 0; i < 32; ++i) ((v128_t*)pairs)[i] = wasm_i16x8_splat(0);
  const uint32_t blocks = blocks_over(coded->counts, 0);
  v128_t dcs = wasm_i16x8_splat(0);
  for (uint32_t left = (blocks | blocks >> 1) & 0x5555; left; left &= left - 1) {
    const int block = __builtin_ctz(left);
    dcs = wasm_v128_or(dcs, wasm_v128_load(coded->pairs[block / 2].rows[0]));
    transform_luma(coded->pairs + block / 2, coded->counts + block, pairs + block / 2);
  }
  make_subblocks(r->predictors, s, beyond, modes, pairs);
  return wasm_v128_any_true(dcs);
}

ALWAYS_INLINE bool make_whole_luma(const square* s, int mode, bool has_above, residuals* coded) {
  predict_square(*s, 16, mode, has_above);
  const uint32_t blocks = blocks_over(coded->counts, 0), with_waves = (blocks | blocks >> 1) & 0x5555;
  v128_t dcs = wasm_i16x8_splat(0);
  if (coded->counts[kDcBlock]) {
    inverse_wht(coded->pairs);
    for (uint32_t left = with_waves ^ 0x5555; left; left &= left - 1) {
      const int block = __builtin_ctz(left);
      dcs = wasm_v128_or(dcs, add_dcs(s->samples + (block & 12) * s->stride + block % 4 * 4, s->stride, coded->pairs + block / 2));
    }
  }
  for (uint32_t left = with_waves; left; left &= left - 1) {
    const int block = __builtin_ctz(left);
    pair_residual residual;
    transform_luma(coded->pairs + block / 2, coded->counts + block, &residual);
    add_rows(s->samples + (block & 12) * s->stride + block % 4 * 4, s->stride, rows_of(residual.left, residual.right));
  }
  wasm_v128_store(s->above, wasm_v128_load(s->samples + 15 * s->stride));
  return wasm_v128_any_true(dcs);
}

// The masks have a bit for each of the plane's blocks.
ALWAYS_INLINE bool make_chroma(square s, int mode, bool has_above, block_pair* pairs, uint32_t with_any, uint32_t with_waves) {
  predict_square(s, 8, mode, has_above);
  v128_t dcs = wasm_i16x8_splat(0);
  if (with_waves) {
    for (int half = 0; half < 2; ++half) {
      pair_residual residual;
      transform(pairs + half, &residual);
      add_rows(s.samples + 4 * half * s.stride, s.stride, rows_of(residual.left, residual.right));
    }
  } else if (with_any) {
    dcs = wasm_v128_or(add_dcs(s.samples, s.stride, pairs), add_dcs(s.samples + 4 * s.stride, s.stride, pairs + 1));
  }
  memcpy(s.above, s.samples + 7 * s.stride, 8);
  return wasm_v128_any_true(dcs);
}

// Also keeps the next macroblock's corner, which this one will overwrite.
ALWAYS_INLINE square square_at(uint8_t* rows, int stride, int x, int side, uint8_t* above, bool has_above, uint8_t* kept_corner) {
  static const uint8_t kLeftOfPicture = 129;
  const uint8_t corner = x ? *kept_corner : has_above ? kLeftOfPicture : 127;
  *kept_corner = above[side - 1];
  return (square){rows + side * x, above, x ? rows + side * x - 1 : &kLeftOfPicture, stride, x ? stride : 0, corner};
}

NEVER_INLINE bool reconstruct(reconstructor* r, int x, const macroblock_modes* modes, residuals* coded) {
  const VP8Decoder* const dec = r->decoder;
  VP8TopSamples* const above = dec->yuv_t + x;
  const bool has_above = dec->mb_y > 0;
  const square luma = square_at(dec->cache_y, dec->cache_y_stride, x, 16, above->y, has_above, r->corners);
  bool has_dcs;
  if (modes->has_subblocks) {
    const v128_t beyond = x + 1 < dec->mb_w ? wasm_v128_load32_splat(above[1].y) : wasm_v128_load8_splat(above->y + 15);
    has_dcs = make_luma_of_subblocks(r, &luma, beyond, modes->luma, coded);
  } else {
    has_dcs = make_whole_luma(&luma, modes->luma[0], has_above, coded);
  }

  const uint32_t with_any = blocks_over(coded->counts + kFirstU, 0), with_waves = blocks_over(coded->counts + kFirstU, 1) & 255;
  UNROLLED for (int i = 0; i < 2; ++i) {
    const square chroma = square_at(i ? dec->cache_v : dec->cache_u, dec->cache_uv_stride, x, 8, i ? above->v : above->u, has_above, r->corners + 1 + i);
    has_dcs |= make_chroma(chroma, modes->chroma, has_above, coded->pairs + kFirstU / 2 + 2 * i, with_any >> 4 * i & 15, with_waves >> 4 * i & 15);
  }
  const bool has_waves = with_waves | blocks_over(coded->counts, 1);
  wasm_v128_store(coded->counts + 16, wasm_i8x16_splat(0));
  wasm_v128_store(coded->counts, wasm_i8x16_splat(0));
  return has_dcs | has_waves;
}
