// Filters down first, where a vector's lanes are all alike, and then across the fewer rows that leaves.
//
// The unit of both passes is a pair: two neighbouring pixels in 16-bit lanes, channel by channel, so that one dot instruction
// weighs both. A strip of rows is paired a tile at a time, and added to the sums of each result row that it touches.
// The second pass takes four rows at once, which share each weight.

#include "components/sdk/resizer.h"

#include <stddef.h>

#include "components/kernels/simd128.h"
#include "wasm_rules/libs/guard/guard.h"

enum {
  kGroup = 6,        // The sums that stay in registers. Each is a column's.
  kOpaqueGroup = 8,  // Without alpha, a group's fourth lanes hold two more columns.
  kTileGroups = 24,
  kStripPairs = kResizerRows / 2,
  kQuad = 4,
  kHalfwayBits = 6,  // The fraction that samples keep between the passes.
  kSampleBits = 7,   // The fraction of a sample before them, which its product with alpha needs.
  kFirstShift = kWeightBits + kSampleBits - kHalfwayBits,
};

typedef struct {
  v128_t columns[kGroup];
} group;

// One pair of columns, filtered down.
typedef struct {
  v128_t rows[kQuad];
} quad;

// Rows of `size` bytes, of which only the last `count` are kept.
typedef struct {
  uint8_t* rows;
  size_t size;
  uint32_t count;
} ring;

// The result rows that have had some of their samples, and all of them.
typedef struct {
  uint32_t begun, done;
} progress;

struct resizer {
  group tile[kTileGroups][kStripPairs];
  group halves;  // What sums start from, so that they round.
  lanczos_filter across, down;
  uint32_t width, height;        // Of the result.
  uint32_t first_column, groups;  // The source's columns that count.
  uint32_t group_width;
  size_t stride;
  fourth_byte fourth;
  placement result;

  progress rows;
  const int16_t* open_weights;  // Those of the first row that is not done.
  ring sums;                    // Of the rows that are begun and not done.
  ring halfway;                 // Quads of rows that are done.
};

static void* row_of(ring r, uint32_t y) { return r.rows + y % r.count * r.size; }

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static uint32_t most(uint32_t a, uint32_t b) { return a > b ? a : b; }

// Returns each colour times its alpha, and the alpha times 255, halved to fit a signed lane.
ALWAYS_INLINE v128_t premultiply(v128_t pair) {
  const v128_t alphas = wasm_i32x4_shuffle(pair, pair, 3, 3, 3, 3);
  return wasm_u16x8_shr(wasm_i16x8_mul(wasm_v128_or(pair, wasm_i16x8_make(0, 0, 0, 0, 0, 0, 255, 255)), alphas), 1);
}

// Pairs the first two pixels of each row, or the last two.
ALWAYS_INLINE void pair_two(v128_t upper, v128_t lower, bool last, bool has_alpha, v128_t* out) {
  const v128_t bytes = last ? wasm_i8x16_shuffle(upper, lower, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
                            : wasm_i8x16_shuffle(upper, lower, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const v128_t pairs[] = {wasm_u16x8_extend_low_u8x16(bytes), wasm_u16x8_extend_high_u8x16(bytes)};
  UNROLLED for (int i = 1; i >= 0; --i) out[i] = has_alpha ? premultiply(pairs[i]) : wasm_i16x8_shl(pairs[i], kSampleBits);
}

// A group's part of one row: four pixels, and two.
typedef struct {
  v128_t front, back;
} six_pixels;

// The alphas of an opaque group give way to the two more columns: their first channel, then their second, then their third.
ALWAYS_INLINE six_pixels load_group(const uint8_t* row, bool is_opaque) {
  const v128_t back = wasm_v128_load(row + 16), front = wasm_v128_load(row);
  if (!is_opaque) return (six_pixels){front, back};
  const v128_t guests = wasm_i8x16_swizzle(back, wasm_i8x16_make(-1, -1, -1, 8, -1, -1, -1, 12, -1, -1, -1, 9, -1, -1, -1, 13));
  return (six_pixels){wasm_v128_or(wasm_v128_and(front, wasm_i32x4_splat(0xffffff)), guests),
                      wasm_i8x16_swizzle(back, wasm_i8x16_make(0, 1, 2, 10, 4, 5, 6, 14, -1, -1, -1, -1, -1, -1, -1, -1))};
}

ALWAYS_INLINE void pair_groups(const uint8_t* upper, const uint8_t* lower, uint32_t count, fourth_byte fourth, group* out) {
  const bool is_opaque = fourth == kFourthIsOpaque, has_alpha = fourth == kFourthIsAlpha;
  const size_t step = 4 * (is_opaque ? kOpaqueGroup : kGroup);
  ROLLED for (; count; --count, upper += step, lower += step, out += kStripPairs) {
    upper = WITHOUT_ORIGIN(upper), lower = WITHOUT_ORIGIN(lower), out = WITHOUT_ORIGIN(out);
    const six_pixels a = load_group(upper, is_opaque), b = load_group(lower, is_opaque);
    pair_two(a.back, b.back, false, has_alpha, out->columns + 4);
    pair_two(a.front, b.front, true, has_alpha, out->columns + 2);
    pair_two(a.front, b.front, false, has_alpha, out->columns);
  }
}

NEVER_INLINE static void pair_rows(const uint8_t* upper, const uint8_t* lower, uint32_t count, fourth_byte fourth, group* out) {
  if (fourth == kFourthIsOpaque) {
    pair_groups(upper, lower, count, kFourthIsOpaque, out);
  } else if (fourth == kFourthIsAlpha) {
    pair_groups(upper, lower, count, kFourthIsAlpha, out);
  } else {
    pair_groups(upper, lower, count, kFourthIsSample, out);
  }
}

// What a strip adds to one result row.
typedef struct {
  const group* tile;
  const int16_t *weights, *weights_end;
  const group* earlier;  // The row's sums, or for a new row `halves` with a step of 0.
  size_t earlier_step;
  group* sums;  // NULL if the strip completes the row.
  v128_t* halfway;  // The row's place in the first quad.
  bool is_opaque;
} row_part;

NEVER_INLINE static void add_down(const row_part* part, uint32_t count) {
  const group *tile = part->tile, *earlier = part->earlier;
  const size_t earlier_step = part->earlier_step;
  const int16_t *const weights = part->weights, *const weights_end = part->weights_end;
  group* sums = part->sums;
  v128_t* halfway = part->halfway;
  const bool is_opaque = part->is_opaque;
  ROLLED for (; count; --count, tile += kStripPairs, earlier += earlier_step) {
    v128_t total[kGroup];
    earlier = WITHOUT_ORIGIN(earlier);
    UNROLLED for (int x = kGroup - 1; x >= 0; --x) total[x] = earlier->columns[x];
    const group* pairs = tile;
    const int16_t* two = weights;
    ROLLED do {
      pairs = WITHOUT_ORIGIN(pairs);
      const v128_t weight = wasm_v128_load32_splat(two);
      UNROLLED for (int x = kGroup - 1; x >= 0; --x) total[x] = wasm_i32x4_add(total[x], wasm_i32x4_dot_i16x8(pairs->columns[x], weight));
      ++pairs;
    } while ((two += 2) < weights_end);
    if (sums) {
      sums = WITHOUT_ORIGIN(sums);
      UNROLLED for (int x = kGroup - 1; x >= 0; --x) sums->columns[x] = total[x];
      ++sums;
    } else {
      halfway = WITHOUT_ORIGIN(halfway);
      const v128_t low_halves = wasm_i32x4_splat(0xffff);
      v128_t two_columns[kGroup / 2];
      UNROLLED for (int x = kGroup / 2 - 1; x >= 0; --x) {
        const v128_t left = wasm_v128_and(wasm_i32x4_shr(total[2 * x], kFirstShift), low_halves);
        halfway[x * kQuad] = two_columns[x] = wasm_v128_or(left, wasm_v128_andnot(wasm_i32x4_shl(total[2 * x + 1], 16 - kFirstShift), low_halves));
      }
      halfway += kGroup / 2 * kQuad;
      if (is_opaque) {
        *halfway = wasm_i64x2_shuffle(wasm_i32x4_shuffle(two_columns[0], two_columns[1], 2, 6, 3, 7), wasm_i32x4_shuffle(two_columns[2], two_columns[2], 3, 3, 3, 3), 1, 3);
        halfway += kQuad;
      }
    }
  }
}

// Returns a pixel's four samples. One that rounds to transparent is all zeros.
ALWAYS_INLINE v128_t finish_pixel(v128_t sums, bool has_alpha) {
  enum { kBits = kWeightBits + kHalfwayBits };
  if (!has_alpha) return wasm_i32x4_shr(wasm_i32x4_add(sums, wasm_i32x4_splat(1 << (kBits - 1))), kBits);
  const float opaque = 255.0f * 255 * (1 << (kBits - 8));
  const v128_t samples = wasm_f32x4_convert_i32x4(sums), alphas = wasm_i32x4_shuffle(samples, samples, 3, 3, 3, 3);
  const v128_t under = wasm_v128_bitselect(wasm_f32x4_splat(opaque), alphas, wasm_i32x4_make(0, 0, 0, -1));
  const v128_t straight = wasm_f32x4_div(wasm_f32x4_mul(samples, wasm_f32x4_splat(255)), under);
  // Adding 1.5 * 2^23 leaves the rounded value in the low bits, and costs less than a conversion.
  const v128_t bias = wasm_f32x4_splat(3 << 22), rounded = wasm_i32x4_sub(wasm_f32x4_add(straight, bias), bias);
  return wasm_v128_and(rounded, wasm_f32x4_gt(alphas, wasm_f32x4_splat(opaque / 510)));
}

// Makes the result's rows from `y` on: a quad, or the last few.
NEVER_INLINE static void filter_across(const resizer* r, uint32_t y) {
  const quad* const halfway = row_of(r->halfway, y / kQuad);
  const uint32_t first_pair = r->first_column / 2;
  const int16_t* two = r->across.weights;
  const bool has_alpha = r->fourth == kFourthIsAlpha;
  const v128_t alphas = wasm_u32x4_splat(r->fourth == kFourthIsOpaque ? 0xff000000 : 0);
  const ptrdiff_t across = r->result.across;
  // A row that is past the end goes to the last, before that gets its own.
  ptrdiff_t offsets[kQuad];
  UNROLLED for (uint32_t i = 0; i < kQuad; ++i) offsets[i] = (ptrdiff_t)least(y + i, r->height - 1) * r->result.down;
  uint8_t* out = r->result.first;
  ROLLED for (const pair_span *span = r->across.spans, *const last = span + r->width; span < last; ++span, out += across) {
    v128_t sums[kQuad];
    UNROLLED for (int i = 0; i < kQuad; ++i) sums[i] = wasm_i32x4_splat(0);
    const quad *const end = halfway + (span->end - first_pair), *pair = halfway + (span->start - first_pair);
    ROLLED do {
      pair = WITHOUT_ORIGIN(pair);
      const v128_t weight = wasm_v128_load32_splat(two);
      UNROLLED for (int i = kQuad - 1; i >= 0; --i) sums[i] = wasm_i32x4_add(sums[i], wasm_i32x4_dot_i16x8(pair->rows[i], weight));
      two += 2;
    } while (++pair < end);
    if (has_alpha) {
      UNROLLED for (int i = 0; i < kQuad; ++i) sums[i] = finish_pixel(sums[i], true);
    } else {
      UNROLLED for (int i = 0; i < kQuad; ++i) sums[i] = finish_pixel(sums[i], false);
    }
    const v128_t pixels = wasm_v128_or(alphas, wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(sums[0], sums[1]), wasm_i16x8_narrow_i32x4(sums[2], sums[3])));
    wasm_v128_store32_lane(out + offsets[3], pixels, 3);
    wasm_v128_store32_lane(out + offsets[2], pixels, 2);
    wasm_v128_store32_lane(out + offsets[1], pixels, 1);
    wasm_v128_store32_lane(out + offsets[0], pixels, 0);
  }
}

// Moves on past the pairs of source rows before `end`.
NEVER_INLINE static progress advance(const resizer* r, progress p, uint32_t end) {
  while (p.begun < r->height && r->down.spans[p.begun].start < end) ++p.begun;
  while (p.done < p.begun && r->down.spans[p.done].end <= end) ++p.done;
  return p;
}

static void allocate_rows(ring* r, uint64_t size) {
  r->size = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
  r->rows = wasm_guard_calloc(r->count, r->size);
}

SMALL resizer* resizer_new(resizer_axis across, resizer_axis down, fourth_byte fourth, placement result) {
  resizer* const r = wasm_guard_calloc(1, sizeof *r);
  r->across = lanczos_of(across);
  r->down = lanczos_of(down);
  r->width = across.count;
  r->height = down.count;
  r->first_column = 2 * r->across.spans[0].start;
  r->group_width = fourth == kFourthIsOpaque ? kOpaqueGroup : kGroup;
  r->groups = (2 * r->across.spans[r->width - 1].end - r->first_column + r->group_width - 1) / r->group_width;
  r->stride = (size_t)4 * across.samples;
  r->fourth = fourth;
  r->result = result;
  r->open_weights = r->down.weights;
  for (int x = 0; x < kGroup; ++x) r->halves.columns[x] = wasm_i32x4_splat(1 << (kFirstShift - 1));

  // A dry run finds how many rows each ring must hold.
  progress before = {0};
  for (uint32_t end = kStripPairs; before.done < r->height; end += kStripPairs) {
    const progress after = advance(r, before, end);
    r->sums.count = most(r->sums.count, after.begun - after.done);
    r->halfway.count = most(r->halfway.count, (after.done + kQuad - 1) / kQuad - before.done / kQuad);
    before = after;
  }
  allocate_rows(&r->sums, (uint64_t)r->groups * sizeof(group));
  allocate_rows(&r->halfway, (uint64_t)r->groups * (r->group_width / 2) * sizeof(quad));
  return r;
}

void resizer_add(resizer* r, const uint8_t* rows, uint32_t y, uint32_t count) {
  const uint32_t first = y / 2, end = (y + count + 1) / 2;
  const progress before = r->rows, after = r->rows = advance(r, before, end);
  const int16_t* const first_weights = r->open_weights;

  for (uint32_t at = 0; at < r->groups && before.done < after.begun; at += kTileGroups) {
    const uint32_t groups = least(kTileGroups, r->groups - at);
    const uint8_t* const corner = rows + (size_t)4 * (r->first_column + r->group_width * at);
    // The last of an odd number of rows pairs with itself, and has no weight there.
    for (uint32_t i = 0; i < count; i += 2) pair_rows(corner + i * r->stride, corner + least(i + 1, count - 1) * r->stride, groups, r->fourth, &r->tile[0][i / 2]);
    const int16_t* weights = first_weights;
    for (uint32_t row = before.done; row < after.begun; ++row) {
      const pair_span span = r->down.spans[row];
      const uint32_t from = most(span.start, first);
      const bool is_new = row >= before.begun, is_done = row < after.done;
      group* const sums = is_new && is_done ? NULL : (group*)row_of(r->sums, row) + at;
      quad* const halfway = (quad*)row_of(r->halfway, row / kQuad) + r->group_width / 2 * at;
      const row_part part = {
          .tile = &r->tile[0][from - first],
          .weights = weights + 2 * (from - span.start),
          .weights_end = weights + 2 * (least(span.end, end) - span.start),
          .earlier = is_new ? &r->halves : sums,
          .earlier_step = !is_new,
          .sums = is_done ? NULL : sums,
          .halfway = &halfway->rows[row % kQuad],
          .is_opaque = r->fourth == kFourthIsOpaque,
      };
      add_down(&part, groups);
      weights += 2 * (span.end - span.start);
      if (is_done) r->open_weights = weights;
    }
  }

  for (uint32_t row = before.done; row < after.done; ++row) {
    if (row % kQuad == kQuad - 1 || row == r->height - 1) filter_across(r, row / kQuad * kQuad);
  }
}
