// Filters down first, where a vector's lanes are all alike, and then across the fewer rows that leaves.
//
// The unit of both passes is a pair: two neighbouring pixels in 16-bit lanes, channel by channel, so that one dot instruction
// weighs both. A strip of rows is paired a tile at a time, and added to the sums of each result row that it touches.

#include "components/sdk/resizer.h"

#include <stddef.h>

#include "components/kernels/simd128.h"
#include "wasm_rules/libs/guard/guard.h"

enum {
  kGroup = 8,  // The columns whose sums stay in registers.
  kTileGroups = 16,
  kStripPairs = kResizerRows / 2,
  kHalfwayBits = 6,  // The fraction that samples keep between the passes.
  kAlphaBits = 7,    // The fraction of a sample times its alpha.
};

typedef struct {
  v128_t columns[kGroup];
} group;

struct resizer {
  lanczos_filter across, down;
  uint32_t width, height;        // Of the result.
  uint32_t first_column, groups;  // The source's columns that count.
  size_t stride;
  bool has_alpha;
  resizer_output* output;
  void* context;

  uint32_t begun, done;  // Result rows.
  uint32_t ring_rows;
  group* sums;  // A ring of rows.
  v128_t* halfway;
  uint8_t* result;
  group tile[kTileGroups][kStripPairs];
};

// Returns each colour times its alpha, and the alpha times 255, halved to fit a signed lane.
ALWAYS_INLINE v128_t premultiply(v128_t pair) {
  const v128_t alphas = wasm_i32x4_shuffle(pair, pair, 3, 3, 3, 3);
  return wasm_u16x8_shr(wasm_i16x8_mul(wasm_v128_or(pair, wasm_i16x8_make(0, 0, 0, 0, 0, 0, 255, 255)), alphas), 1);
}

ALWAYS_INLINE void pair_groups(const uint8_t* upper, const uint8_t* lower, uint32_t count, bool has_alpha, group* out) {
#pragma GCC unroll 1
  for (uint32_t g = 0; g < count; ++g, upper += 4 * kGroup, lower += 4 * kGroup, out += kStripPairs) {
    v128_t* const columns = WITHOUT_ORIGIN(out)->columns;
    UNROLLED for (int x = kGroup - 4; x >= 0; x -= 4) {
      const v128_t a = wasm_v128_load(upper + 4 * x), b = wasm_v128_load(lower + 4 * x);
      const v128_t front = wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      const v128_t back = wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
      const v128_t pairs[] = {wasm_u16x8_extend_low_u8x16(front), wasm_u16x8_extend_high_u8x16(front), wasm_u16x8_extend_low_u8x16(back),
                              wasm_u16x8_extend_high_u8x16(back)};
      UNROLLED for (int i = 3; i >= 0; --i) columns[x + i] = has_alpha ? premultiply(pairs[i]) : pairs[i];
    }
  }
}

NEVER_INLINE static void pair_rows(const uint8_t* upper, const uint8_t* lower, uint32_t count, bool has_alpha, group* out) {
  if (has_alpha) {
    pair_groups(upper, lower, count, true, out);
  } else {
    pair_groups(upper, lower, count, false, out);
  }
}

// Adds `length` pairs of each of a tile's groups to a row's sums. `earlier` is that row, or zeros with a step of 0.
NEVER_INLINE static void add_down(const group* tile, const int16_t* weights, uint32_t length, const group* earlier, uint32_t earlier_step,
                                  uint32_t count, group* sums) {
#pragma GCC unroll 1
  for (const group* const end = sums + count; sums < end; ++sums, tile += kStripPairs, earlier += earlier_step) {
    v128_t total[kGroup];
    UNROLLED for (int x = kGroup - 1; x >= 0; --x) total[x] = earlier->columns[x];
    const group* pairs = tile;
    const int16_t* two = weights;
#pragma GCC unroll 1
    do {
      pairs = WITHOUT_ORIGIN(pairs);
      const v128_t weight = wasm_v128_load32_splat(two);
      UNROLLED for (int x = kGroup - 1; x >= 0; --x) total[x] = wasm_i32x4_add(total[x], wasm_i32x4_dot_i16x8(pairs->columns[x], weight));
      ++pairs;
    } while ((two += 2) < weights + 2 * length);
    UNROLLED for (int x = kGroup - 1; x >= 0; --x) sums->columns[x] = total[x];
  }
}

NEVER_INLINE static void pair_columns(const group* sums, uint32_t count, int shift, v128_t* out) {
  const v128_t half = wasm_i32x4_splat(1 << (shift - 1));
#pragma GCC unroll 1
  for (const group* const end = sums + count; sums < end; ++sums, out += kGroup / 2) {
    UNROLLED for (int x = kGroup - 2; x >= 0; x -= 2) {
      const v128_t right = wasm_i32x4_shr(wasm_i32x4_add(sums->columns[x + 1], half), shift);
      const v128_t left = wasm_i32x4_shr(wasm_i32x4_add(sums->columns[x], half), shift);
      out[x / 2] = wasm_v128_or(wasm_v128_and(left, wasm_i32x4_splat(0xffff)), wasm_i32x4_shl(right, 16));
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

ALWAYS_INLINE void filter_pixels(const resizer* r, bool has_alpha) {
  const uint32_t length = r->across.length, *starts = r->across.starts;
  const int16_t* weights = r->across.weights;
  const v128_t* const halfway = r->halfway;
#pragma GCC unroll 1
  for (uint8_t *out = r->result, *const end = out + (size_t)4 * r->width; out < end; out += 16, starts += 4, weights += 8 * length) {
    v128_t sums[4];
    const v128_t* from[4];
    UNROLLED for (int i = 3; i >= 0; --i) sums[i] = wasm_i32x4_splat(0), from[i] = halfway + starts[i];
    uint32_t pair = 0;
#pragma GCC unroll 1
    do {
      const int16_t* const four = WITHOUT_ORIGIN(weights + 8 * pair);
      UNROLLED for (int i = 3; i >= 0; --i) sums[i] = wasm_i32x4_add(sums[i], wasm_i32x4_dot_i16x8(from[i][pair], wasm_v128_load32_splat(four + 2 * i)));
    } while (++pair < length);
    UNROLLED for (int i = 0; i < 4; ++i) sums[i] = finish_pixel(sums[i], has_alpha);
    wasm_v128_store(out, wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(sums[0], sums[1]), wasm_i16x8_narrow_i32x4(sums[2], sums[3])));
  }
}

NEVER_INLINE static void filter_across(const resizer* r) {
  if (r->has_alpha) {
    filter_pixels(r, true);
  } else {
    filter_pixels(r, false);
  }
}

// Puts the weights of each four results together, pair by pair, and counts their starts from the first column that is read.
static void arrange_across(resizer* r) {
  const uint32_t length = r->across.length;
  uint32_t *const pairs = (uint32_t*)r->across.weights, *const copy = wasm_guard_calloc(length, 4 * sizeof *copy);
  for (uint32_t x = 0; x < r->width; x += 4) {
    __builtin_memcpy(copy, pairs + (size_t)x * length, length * 4 * sizeof *copy);
    for (uint32_t i = 0; i < 4; ++i) {
      r->across.starts[x + i] -= r->first_column / 2;
      for (uint32_t pair = 0; pair < length; ++pair) pairs[(size_t)x * length + 4 * pair + i] = copy[i * length + pair];
    }
  }
  wasm_guard_free(copy);
}

// The most result rows that one strip can touch.
static uint32_t count_open_rows(const resizer* r) {
  uint32_t most = 1;
  for (uint32_t y = 0, oldest = 0; y < r->height; ++y) {
    while (r->down.starts[oldest] + r->down.length <= r->down.starts[y] / kStripPairs * kStripPairs) ++oldest;
    most = y + 1 - oldest > most ? y + 1 - oldest : most;
  }
  return most;
}

resizer* resizer_new(resizer_axis across, resizer_axis down, bool has_alpha, resizer_output* output, void* context) {
  resizer* const r = wasm_guard_calloc(1, sizeof *r);
  r->across = lanczos_of(across);
  r->down = lanczos_of(down);
  r->width = across.count;
  r->height = down.count;
  r->first_column = 2 * r->across.starts[0];
  r->groups = (2 * (r->across.starts[r->width - 1] + r->across.length) - r->first_column + kGroup - 1) / kGroup;
  r->stride = (size_t)4 * across.samples;
  r->has_alpha = has_alpha;
  r->output = output;
  r->context = context;
  arrange_across(r);

  r->ring_rows = count_open_rows(r);
  r->halfway = wasm_guard_calloc(r->groups, sizeof(group) / 2);
  const uint64_t ring_size = (uint64_t)r->ring_rows * r->groups * sizeof(group);
  r->sums = wasm_guard_malloc(ring_size < SIZE_MAX ? (size_t)ring_size : SIZE_MAX);
  r->result = wasm_guard_calloc(r->width + 3, 4);
  return r;
}

static group* sums_of(const resizer* r, uint32_t y) { return r->sums + (size_t)(y % r->ring_rows) * r->groups; }

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

void resizer_add(resizer* r, const uint8_t* rows, uint32_t y, uint32_t count) {
  static const group kZeros;
  const lanczos_filter down = r->down;
  const uint32_t first = y / 2, end = (y + count + 1) / 2;
  while (r->begun < r->height && down.starts[r->begun] < end) ++r->begun;

  for (uint32_t at = 0; at < r->groups && r->done < r->begun; at += kTileGroups) {
    const uint32_t groups = least(kTileGroups, r->groups - at);
    const uint8_t* const corner = rows + (size_t)4 * (r->first_column + kGroup * at);
    // The last of an odd number of rows pairs with itself, and has no weight there.
    for (uint32_t i = 0; i < count; i += 2) pair_rows(corner + i * r->stride, corner + least(i + 1, count - 1) * r->stride, groups, r->has_alpha, &r->tile[0][i / 2]);
    for (uint32_t row = r->done; row < r->begun; ++row) {
      const uint32_t start = down.starts[row];
      const bool is_new = start >= first;
      const uint32_t from = is_new ? start : first;
      group* const sums = sums_of(r, row) + at;
      add_down(&r->tile[0][from - first], down.weights + 2 * ((size_t)row * down.length + from - start), least(end, start + down.length) - from,
               is_new ? &kZeros : sums, !is_new, groups, sums);
    }
  }

  for (; r->done < r->begun && down.starts[r->done] + down.length <= end; ++r->done) {
    pair_columns(sums_of(r, r->done), r->groups, kWeightBits - kHalfwayBits + (r->has_alpha ? kAlphaBits : 0), r->halfway);
    filter_across(r);
    r->output(r->context, r->result, r->done);
  }
}
