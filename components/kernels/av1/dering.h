// CDEF, the filter that takes ringing out along a block's direction.
//
// Include pixels.h first. Define kStride, the length of a padded row, and kAbsent, the one bit that stands for a pixel outside the picture.
#ifndef COMPONENTS_KERNELS_AV1_DERING_H_
#define COMPONENTS_KERNELS_AV1_DERING_H_

// A vector has one row of 8 pixels, or two of 4.
ALWAYS_INLINE v128_t load_rows(const int16_t* from, int width) { return width == 8 ? wasm_v128_load(from) : wasm_v128_load64_lane(from + kStride, wasm_v128_load64_zero(from), 1); }

typedef struct {
  v128_t centre, least, most;
} neighbourhood;

// How far the two pixels at an offset pull the centre.
ALWAYS_INLINE v128_t pull_of_pair(neighbourhood* n, const int16_t* at, int offset, int width, v128_t strength, int shift) {
  v128_t sum = wasm_i16x8_splat(0);
  UNROLLED for (int side = -1; side <= 1; side += 2) {
    const v128_t other = load_rows(at + side * offset, width), difference = wasm_i16x8_sub(other, n->centre);
    const v128_t limit = wasm_u16x8_sub_sat(strength, wasm_u16x8_shr(wasm_i16x8_abs(difference), (uint32_t)shift));
    sum = wasm_i16x8_add(sum, clamp_lanes(difference, wasm_i16x8_neg(limit), limit));
    n->least = wasm_u16x8_min(n->least, other);
    n->most = wasm_i16x8_max(n->most, kAbsent < 0 ? other : wasm_v128_andnot(other, wasm_i16x8_splat(kAbsent)));
  }
  return sum;
}

typedef struct {
  int primary, secondary, damping, extra_bits;
  int along[2], aslant[2][2];  // The offsets of the near and the far neighbours.
} settings;

// `table` has the two offsets of each direction, and of two more before and after them.
#define SETTINGS(primary, secondary, damping, extra_bits, table, direction)                   \
  ((settings){primary, secondary, damping, extra_bits, {(table)[direction][0], (table)[direction][1]}, \
              {{(table)[direction - 2][0], (table)[direction + 2][0]}, {(table)[direction - 2][1], (table)[direction + 2][1]}}})

ALWAYS_INLINE int shift_for(int strength, int damping) {
  const int shift = damping - 31 + __builtin_clz((unsigned)strength);
  return shift < 0 ? 0 : shift;
}

ALWAYS_INLINE void filter_rows(pixel* to, ptrdiff_t stride, const int16_t* from, int width, int height, settings s, bool has_primary, bool has_secondary) {
  const int primary_shift = has_primary ? shift_for(s.primary, s.damping) : 0, secondary_shift = has_secondary ? shift_for(s.secondary, s.damping) : 0;
  const int16_t is_odd = s.primary >> s.extra_bits & 1;
  const v128_t primary = wasm_i16x8_splat((int16_t)s.primary), secondary = wasm_i16x8_splat((int16_t)s.secondary);
  const v128_t taps[2] = {wasm_i16x8_splat(4 - is_odd), wasm_i16x8_splat(2 + is_odd)};
  ROLLED for (int y = 0; y < height; y += 8 / width, from += 8 / width * kStride, to += 8 / width * stride) {
    const v128_t centre = load_rows(from, width);
    neighbourhood n = {centre, centre, centre};
    v128_t sum = wasm_i16x8_splat(0);
    UNROLLED for (int far = 0; far < 2 && has_secondary; ++far) {
      sum = wasm_i16x8_add(wasm_i16x8_add(sum, sum), pull_of_pair(&n, from, s.aslant[far][0], width, secondary, secondary_shift));
      sum = wasm_i16x8_add(sum, pull_of_pair(&n, from, s.aslant[far][1], width, secondary, secondary_shift));
    }
    UNROLLED for (int far = 0; far < 2 && has_primary; ++far) {
      sum = wasm_i16x8_add(sum, wasm_i16x8_mul(pull_of_pair(&n, from, s.along[far], width, primary, primary_shift), taps[far]));
    }
    v128_t result = wasm_i16x8_add(centre, wasm_i16x8_shr(wasm_i16x8_add(wasm_i16x8_add(sum, wasm_i16x8_splat(8)), wasm_i16x8_shr(sum, 15)), 4));
    if (has_primary && has_secondary) result = clamp_lanes(result, n.least, n.most);
    store_up_to(to, result, width);
    if (width == 4) store_up_to(to + stride, wasm_i64x2_shuffle(result, result, 1, 1), 4);
  }
}

ALWAYS_INLINE void dering(pixel* to, ptrdiff_t stride, const int16_t* from, int width, int height, settings s) {
  if (!s.secondary) return filter_rows(to, stride, from, width, height, s, true, false);
  if (!s.primary) return filter_rows(to, stride, from, width, height, s, false, true);
  filter_rows(to, stride, from, width, height, s, true, true);
}

// Adds eight lanes to sixteen, from lane n on.
#define ADD_AT(sums, lanes, n)                                                                                                         \
  (sums.low = wasm_i16x8_add(sums.low, wasm_i16x8_shuffle(zero, lanes, 8 - n, 9 - n, 10 - n, 11 - n, 12 - n, 13 - n, 14 - n, 15 - n)), \
   sums.high = wasm_i16x8_add(sums.high, wasm_i16x8_shuffle(lanes, zero, 8 - n, 9 - n, 10 - n, 11 - n, 12 - n, 13 - n, 14 - n, 15 - n)))

// The squares of the lines' sums, each over its line's length. The two lanes of a pair have lines of one length.
ALWAYS_INLINE int32_t cost_of(wide pairs, v128_t low_weights, v128_t high_weights) {
  return sum_of_4(wasm_i32x4_add(wasm_i32x4_mul(wasm_i32x4_dot_i16x8(pairs.low, pairs.low), low_weights), wasm_i32x4_mul(wasm_i32x4_dot_i16x8(pairs.high, pairs.high), high_weights)));
}

ALWAYS_INLINE int32_t diagonal_cost(const v128_t* rows, int step) {
  const v128_t zero = wasm_i16x8_splat(0);
  wide sums = {rows[0], zero};
  ADD_AT(sums, rows[step], 1), ADD_AT(sums, rows[2 * step], 2), ADD_AT(sums, rows[3 * step], 3), ADD_AT(sums, rows[4 * step], 4);
  ADD_AT(sums, rows[5 * step], 5), ADD_AT(sums, rows[6 * step], 6), ADD_AT(sums, rows[7 * step], 7);
  const wide pairs = pair_up(sums.low, wasm_i16x8_shuffle(sums.high, sums.high, 6, 5, 4, 3, 2, 1, 0, 7));
  return cost_of(pairs, wasm_i32x4_const(840, 420, 280, 210), wasm_i32x4_const(168, 140, 120, 105));
}

ALWAYS_INLINE int32_t steep_cost(const v128_t* doubles, int step) {
  const v128_t zero = wasm_i16x8_splat(0);
  wide sums = {doubles[0], zero};
  ADD_AT(sums, doubles[step], 1), ADD_AT(sums, doubles[2 * step], 2), ADD_AT(sums, doubles[3 * step], 3);
  const wide pairs = pair_up(sums.low, wasm_i16x8_shuffle(sums.high, sums.high, 2, 1, 0, 3, 4, 5, 6, 7));
  return cost_of(pairs, wasm_i32x4_const(420, 210, 140, 105), wasm_i32x4_splat(105));
}

// The costs of the direction straight down the rows, and of those that lean to each side of it.
ALWAYS_INLINE void steep_costs(const v128_t* rows, int32_t* forwards, int32_t* straight, int32_t* backwards) {
  v128_t doubles[4];
  UNROLLED for (int i = 0; i < 4; ++i) doubles[i] = wasm_i16x8_add(rows[2 * i], rows[2 * i + 1]);
  const v128_t all = wasm_i16x8_add(wasm_i16x8_add(doubles[0], doubles[1]), wasm_i16x8_add(doubles[2], doubles[3]));
  *forwards = steep_cost(doubles, 1);
  *straight = 105 * sum_of_4(wasm_i32x4_dot_i16x8(all, all));
  *backwards = steep_cost(doubles + 3, -1);
}

// Takes eight rows of 8-bit pixels.
ALWAYS_INLINE int direction_of(v128_t* rows, unsigned* contrast) {
  int32_t costs[8];
  UNROLLED for (int y = 0; y < 8; ++y) rows[y] = wasm_i16x8_sub(rows[y], wasm_i16x8_splat(128));
  costs[0] = diagonal_cost(rows, 1);
  costs[4] = diagonal_cost(rows + 7, -1);
  steep_costs(rows, costs + 7, costs + 6, costs + 5);
  transpose_8x8(rows);
  steep_costs(rows, costs + 1, costs + 2, costs + 3);
  int best = 0;
  int32_t most = costs[0];
  UNROLLED for (int i = 1; i < 8; ++i) best = costs[i] > most ? i : best, most = costs[i] > most ? costs[i] : most;
  *contrast = (unsigned)(most - costs[best ^ 4]) >> 10;
  return best;
}

#endif
