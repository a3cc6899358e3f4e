// The accurate integer DCT, with the results of jfdctint.c, on eight blocks at once.
//
// With a block to a lane, neither pass needs a transpose. That algorithm is linear in integers up to its final shift,
// so each output is a fixed sum of products, and a dot instruction does two of them.

#include "components/kernels/mozjpeg/encoder.h"
#include "components/kernels/wide.h"

enum { kConstantBits = 13, kExtraBits = 2 };

#define PAIR(a, b) {a, b, a, b, a, b, a, b}
// Read through a volatile pointer, since V8 would build each constant from scalars at each use.
static const int16_t kWeights[12][8] = {
    PAIR(8192, 8192),   PAIR(8192, -8192), PAIR(10703, 4433), PAIR(4433, -10704),   // Outputs 0, 4, 2 and 6.
    PAIR(11363, 9633),  PAIR(6437, 2260),  PAIR(9633, -2259), PAIR(-11362, -6436),  // 1 and 3.
    PAIR(6437, -11362), PAIR(2261, 9633),  PAIR(2260, -6436), PAIR(9633, -11363),   // 5 and 7.
};
static const int16_t (*const volatile kWeightsInMemory)[8] = kWeights;

ALWAYS_INLINE wide dot(wide pairs, const int16_t* weights) {
  const v128_t w = wasm_v128_load(weights);
  return (wide){wasm_i32x4_dot_i16x8(pairs.low, w), wasm_i32x4_dot_i16x8(pairs.high, w)};
}

ALWAYS_INLINE v128_t descale(wide sum, int shift) { return shift_down(wide_add(sum, wide_splat(1 << (shift - 1))), shift); }

// Transforms a row or a column in place.
ALWAYS_INLINE void transform_line(int16_t (*line)[kLanes], bool is_row, const int16_t (*weights)[8]) {
  const int pitch = is_row ? 1 : 8, shift = is_row ? kConstantBits - kExtraBits : kConstantBits + kExtraBits;
  v128_t sums[4], differences[4];
  UNROLLED for (int i = 0; i < 4; ++i) {
    const v128_t far = wasm_v128_load(line[(7 - i) * pitch]), near = wasm_v128_load(line[i * pitch]);
    sums[i] = wasm_i16x8_add(near, far);
    differences[i] = wasm_i16x8_sub(near, far);
  }
  const wide outer = pair_up(differences[0], differences[1]), inner = pair_up(differences[2], differences[3]);
  UNROLLED for (int i = 3; i >= 0; --i) {
    wasm_v128_store(line[(2 * i + 1) * pitch], descale(wide_add(dot(inner, weights[5 + 2 * i]), dot(outer, weights[4 + 2 * i])), shift));
  }
  const wide bends = pair_up(wasm_i16x8_sub(sums[0], sums[3]), wasm_i16x8_sub(sums[1], sums[2]));
  wasm_v128_store(line[2 * pitch], descale(dot(bends, weights[2]), shift));
  wasm_v128_store(line[6 * pitch], descale(dot(bends, weights[3]), shift));

  const v128_t ends = wasm_i16x8_add(sums[0], sums[3]), middle = wasm_i16x8_add(sums[1], sums[2]);
  if (is_row) {
    // Samples are not centred on zero yet, which matters only to their sum.
    wasm_v128_store(line[0], wasm_i16x8_shl(wasm_i16x8_sub(wasm_i16x8_add(ends, middle), wasm_i16x8_splat(8 * 128)), kExtraBits));
    wasm_v128_store(line[4], wasm_i16x8_shl(wasm_i16x8_sub(ends, middle), kExtraBits));
  } else {
    // After deringing, these can pass 16 bits.
    const wide halves = pair_up(ends, middle);
    wasm_v128_store(line[0], descale(dot(halves, weights[0]), shift));
    wasm_v128_store(line[4 * pitch], descale(dot(halves, weights[1]), shift));
  }
}

// Returns a bit for each lane whose block is white in part.
ALWAYS_INLINE uint32_t load_samples(const uint8_t* samples, uint32_t stride, block_group* group) {
  v128_t most = wasm_u8x16_splat(0), least = wasm_u8x16_splat(255);
#pragma GCC unroll 1
  for (int row = 0; row < 8; ++row, samples += stride) {
    v128_t v[4];
    for (int i = 3; i >= 0; --i) v[i] = wasm_v128_load(samples + 16 * i);
    // Three perfect shuffles of 64 bytes make a transpose.
    UNROLLED for (int round = 0; round < 3; ++round) {
      v128_t mixed[4];
      for (int i = 0; i < 2; ++i) {
        mixed[2 * i] = wasm_i8x16_shuffle(v[i], v[i + 2], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        mixed[2 * i + 1] = wasm_i8x16_shuffle(v[i], v[i + 2], 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
      }
      for (int i = 0; i < 4; ++i) v[i] = mixed[i];
    }
    int16_t(*const line)[kLanes] = group->values + 8 * row;
    UNROLLED for (int i = 3; i >= 0; --i) {
      most = wasm_u8x16_max(most, v[i]);
      least = wasm_u8x16_min(least, v[i]);
      wasm_v128_store(line[2 * i + 1], wasm_u16x8_extend_high_u8x16(v[i]));
      wasm_v128_store(line[2 * i], wasm_u16x8_extend_low_u8x16(v[i]));
    }
  }
  const uint32_t some = wasm_i8x16_bitmask(wasm_i8x16_eq(most, wasm_u8x16_splat(255)));
  const uint32_t all = wasm_i8x16_bitmask(wasm_i8x16_eq(least, wasm_u8x16_splat(255)));
  return (some | some >> 8) & ~(all & all >> 8) & 255;
}

NEVER_INLINE static void find_nonzeros(const component* c, block_group* group) {
  v128_t quarters[4];
  UNROLLED for (int quarter = 3; quarter >= 0; --quarter) {
    v128_t bits = wasm_i16x8_splat(0);
    UNROLLED for (int position = 16 * quarter + 15; position >= 16 * quarter; --position) {
      const v128_t magnitudes = wasm_i16x8_abs(wasm_v128_load(group->values[kZigzag[position]]));
      const v128_t is_nonzero = position ? wasm_i16x8_gt(magnitudes, wasm_v128_load(c->largest_zeros[position])) : wasm_i16x8_splat(0);
      bits = wasm_i16x8_sub(wasm_i16x8_add(bits, bits), is_nonzero);
    }
    quarters[quarter] = bits;
  }
  const wide even = pair_up(quarters[0], quarters[2]), odd = pair_up(quarters[1], quarters[3]);
  const wide left = pair_up(even.low, odd.low), right = pair_up(even.high, odd.high);
  wasm_v128_store(group->nonzero + 6, right.high);
  wasm_v128_store(group->nonzero + 4, right.low);
  wasm_v128_store(group->nonzero + 2, left.high);
  wasm_v128_store(group->nonzero, left.low);
}

NEVER_INLINE void transform_group(const component* c, uint32_t row, uint32_t x, block_group* group) {
  for (uint32_t lanes = load_samples(c->plane + 8 * (row * c->stride + x), c->stride, group); lanes; lanes &= lanes - 1) {
    dering(group, (uint32_t)__builtin_ctz(lanes), c->quantizers[0].step / 8);
  }
  const int16_t(*const weights)[8] = kWeightsInMemory;
#pragma GCC unroll 1
  for (int i = 0; i < 8; ++i) transform_line(group->values + 8 * i, true, weights);
#pragma GCC unroll 1
  for (int i = 0; i < 8; ++i) transform_line(group->values + i, false, weights);
  find_nonzeros(c, group);
}
