#include "components/kernels/dav1d/stripe.h"

#include "components/kernels/wide.h"

// Seven samples times taps that are the same on both sides, plus a bias.
ALWAYS_INLINE v128_t seven_taps(const v128_t* s, v128_t outer_taps, v128_t inner_taps, int bias, int bits) {
  const wide outer = pair_up(wasm_i16x8_add(s[0], s[6]), wasm_i16x8_add(s[1], s[5])), inner = pair_up(wasm_i16x8_add(s[2], s[4]), s[3]);
  const wide sum = wide_add((wide){wasm_i32x4_dot_i16x8(outer.low, outer_taps), wasm_i32x4_dot_i16x8(outer.high, outer_taps)},
                            (wide){wasm_i32x4_dot_i16x8(inner.low, inner_taps), wasm_i32x4_dot_i16x8(inner.high, inner_taps)});
  return shift_down(wide_add(sum, wide_splat(bias + (1 << bits >> 1))), bits);
}

void restore_by_wiener(stripe* s, const LooprestorationParams* settings) {
  // Between the passes a sample lies about 0, so that two can be added in 16 bits.
  const int first_bits = s->depth == 12 ? 5 : 3, offset = 1 << (s->depth + 6 - first_bits);
  const v128_t least = wasm_i16x8_splat((int16_t)(-2 * offset)), most = wasm_v128_not(least);
  const v128_t outer_across = wasm_v128_load32_splat(settings->filter[0]), outer_down = wasm_v128_load32_splat(settings->filter[1]);
  const v128_t inner_across = wasm_i16x8_add(wasm_v128_load32_splat(settings->filter[0] + 2), wasm_i32x4_splat(s->depth == 8 ? 128 << 16 : 0));
  const v128_t inner_down = wasm_v128_load32_splat(settings->filter[1] + 2);
  ROLLED for (int y = 0; y < s->height + 2 * kStripeMargin; ++y) {
    ROLLED for (int x = 0; x < s->width; x += 8) {
      v128_t around[7];
      UNROLLED for (int i = 6; i >= 0; --i) around[i] = wasm_v128_load(&s->in[y][x + i]);
      const v128_t across = seven_taps(around, outer_across, inner_across, -(offset << first_bits), first_bits);
      wasm_v128_store(&s->in[y][x], wasm_i16x8_min(wasm_i16x8_max(across, least), most));
    }
    ROLLED for (int x = 0; x < s->width && y >= 6; x += 8) {
      v128_t around[7];
      UNROLLED for (int i = 6; i >= 0; --i) around[i] = wasm_v128_load(&s->in[y - 6 + i][x]);
      wasm_v128_store(&s->out[y - 6][x], seven_taps(around, outer_down, inner_down, offset << 7, 14 - first_bits));
    }
  }
}

typedef int32_t four __attribute__((vector_size(16), aligned(4)));
typedef uint32_t four_unsigned __attribute__((vector_size(16)));

#define AT(numbers) (*(four*)(numbers))

// For each box of a row, from column -1 on: the share that its mean has in the result, and the mean times that share.
typedef struct {
  int32_t share[kStripeStride], mean[kStripeStride];
} guide;

// The share is 256 / (z + 1), rounded. Adding 2^23 leaves that in the low bits of a float.
ALWAYS_INLINE four share_for(v128_t z) {
  const v128_t quotient = wasm_f32x4_div(wasm_f32x4_splat(256), wasm_f32x4_convert_i32x4(wasm_i32x4_add(z, wasm_i32x4_splat(1))));
  const v128_t rounded = wasm_v128_and(wasm_f32x4_add(quotient, wasm_f32x4_splat(0x1p23f)), wasm_i32x4_splat(511));
  return (four)wasm_v128_and(wasm_i32x4_min(rounded, wasm_i32x4_splat(255)), wasm_i32x4_lt(z, wasm_i32x4_splat(255)));
}

ALWAYS_INLINE void measure_boxes(guide* to, const stripe* s, int y, int radius, uint32_t strength) {
  const int side = 2 * radius + 1, extra = s->depth - 8;
  uint32_t sums[kStripeStride], squares[kStripeStride];
  ROLLED for (int x = 0; x < s->width + 12; x += 8) {
    v128_t sum = wasm_i16x8_splat(0);
    wide square = wide_splat(0);
    UNROLLED for (int i = -radius; i <= radius; i += 2) {
      const v128_t upper = wasm_v128_load(&s->in[kStripeMargin + y + i][x]), lower = i < radius ? wasm_v128_load(&s->in[kStripeMargin + y + i + 1][x]) : wasm_i16x8_splat(0);
      const wide pairs = pair_up(upper, lower);
      sum = wasm_i16x8_add(sum, wasm_i16x8_add(upper, lower));
      square = wide_add(square, (wide){wasm_i32x4_dot_i16x8(pairs.low, pairs.low), wasm_i32x4_dot_i16x8(pairs.high, pairs.high)});
    }
    wide_store(sums + x, widen(sum));
    wide_store(squares + x, square);
  }
  ROLLED for (int x = 0; x < s->width + 6; x += 4) {
    four sum = {0}, square = {0};
    UNROLLED for (int i = 2 + radius; i >= 2 - radius; --i) sum += AT(sums + x + i), square += AT(squares + x + i);
    const v128_t shallow = (v128_t)((sum + (1 << extra >> 1)) >> extra);
    const four spread = ((square + (1 << 2 * extra >> 1)) >> 2 * extra) * (side * side) - (four)wasm_i32x4_dot_i16x8(shallow, shallow);
    const four share = share_for((v128_t)(((four_unsigned)wasm_i32x4_max((v128_t)spread, wasm_i32x4_splat(0)) * strength + (1 << 19)) >> 20));
    AT(to->share + x) = share;
    AT(to->mean + x) = (four)(((four_unsigned)(share * (radius == 1 ? 455 : 164)) * (four_unsigned)sum + (1 << 11)) >> 12);
  }
}

NEVER_INLINE static void measure_narrow(guide* to, const stripe* s, int y, uint32_t strength) { measure_boxes(to, s, y, 1, strength); }

NEVER_INLINE static void measure_wide(guide* to, const stripe* s, int y, uint32_t strength) { measure_boxes(to, s, y, 2, strength); }

ALWAYS_INLINE four three_of(const int32_t* numbers) { return AT(numbers + 2) + AT(numbers + 1) + AT(numbers); }

ALWAYS_INLINE four five_six_five(const int32_t* numbers) { return 5 * three_of(numbers) + AT(numbers + 1); }

// The corners count 3 times, and the other five 4 times.
ALWAYS_INLINE four square_of(const int32_t* above, const int32_t* level, const int32_t* below) {
  const four corners = AT(above + 2) + AT(above) + AT(below + 2) + AT(below);
  return 4 * (corners + three_of(level) + AT(above + 1) + AT(below + 1)) - corners;
}

ALWAYS_INLINE four correction(four means, four shares, v128_t pixels) { return (means - (four)wasm_i32x4_dot_i16x8((v128_t)shares, pixels) + 256) >> 9; }

// Wide boxes are measured on odd rows, where the one row stands for both its neighbours.
void restore_by_guides(stripe* s, uint32_t wide_strength, uint32_t narrow_strength, const LooprestorationParams* settings) {
  guide wide_rows[2], narrow_rows[3];
  if (wide_strength) measure_wide(wide_rows, s, -1, wide_strength);
  for (int y = -1; y < 1 && narrow_strength; ++y) measure_narrow(narrow_rows + y + 1, s, y, narrow_strength);
  for (int y = 0; y < s->height; ++y) {
    guide *const upper = wide_rows + (y + 1) / 2 % 2, *const lower = wide_rows + (y / 2 + 1) % 2;
    guide *const above = narrow_rows + y % 3, *const level = narrow_rows + (y + 1) % 3, *const below = narrow_rows + (y + 2) % 3;
    if (wide_strength && y % 2 == 0) measure_wide(lower, s, y + 1, wide_strength);
    if (narrow_strength) measure_narrow(below, s, y + 1, narrow_strength);
    ROLLED for (int x = 0; x < s->width; x += 4) {
      const v128_t pixels = wasm_u32x4_load16x4(&s->in[kStripeMargin + y][kStripeMargin + x]);
      four sum = (four)wasm_i32x4_splat(1 << 10);
      if (wide_strength) {
        sum += settings->sgr.w0 * correction(five_six_five(upper->mean + x) + five_six_five(lower->mean + x), five_six_five(upper->share + x) + five_six_five(lower->share + x), pixels);
      }
      if (narrow_strength) {
        sum += settings->sgr.w1 * correction(square_of(above->mean + x, level->mean + x, below->mean + x), square_of(above->share + x, level->share + x, below->share + x), pixels);
      }
      const v128_t result = wasm_i32x4_add(pixels, (v128_t)(sum >> 11));
      wasm_v128_store64_lane(&s->out[y][x], wasm_i16x8_narrow_i32x4(result, result), 0);
    }
  }
}
