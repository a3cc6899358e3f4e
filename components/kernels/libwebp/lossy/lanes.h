// Eight 16-bit lanes, which these kernels give to eight blocks or pixels that are treated alike.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_LANES_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_LANES_H_

#include <stdbool.h>
#include <stdint.h>

#include "components/kernels/wide.h"

enum { kLanes = 8 };

// The heap aligns a block to less than a native vector's 16 bytes.
typedef union __attribute__((packed, aligned(4))) {
  v128_t all;
  int16_t lane[kLanes];
} lanes;

// V8 does every load first and each calculation only just before the store that needs it, and spills all that lies between.
// So a long calculation goes in short steps from memory to memory, which these two keep in order.
ALWAYS_INLINE v128_t fetch(const lanes* from) { return ((const volatile lanes*)from)->all; }
ALWAYS_INLINE void keep(lanes* to, v128_t value) { ((volatile lanes*)to)->all = value; }

ALWAYS_INLINE v128_t add(v128_t a, v128_t b) { return wasm_i16x8_add(a, b); }
ALWAYS_INLINE v128_t sub(v128_t a, v128_t b) { return wasm_i16x8_sub(a, b); }
ALWAYS_INLINE v128_t splat(int value) { return wasm_i16x8_splat((int16_t)value); }
ALWAYS_INLINE v128_t is_zero(v128_t a) { return wasm_i16x8_eq(a, splat(0)); }
ALWAYS_INLINE v128_t clamp(v128_t a, int most) { return wasm_i16x8_min(wasm_i16x8_max(a, splat(0)), splat(most)); }
ALWAYS_INLINE v128_t low_bytes(v128_t a) { return wasm_v128_and(a, splat(255)); }
ALWAYS_INLINE v128_t high_bytes(v128_t a) { return wasm_u16x8_shr(a, 8); }

// One value in the even lanes and another in the odd ones, as a dot product's factors.
ALWAYS_INLINE v128_t factors(int even, int odd) { return wasm_u32x4_splat((uint32_t)odd << 16 | (uint16_t)even); }

// Adds `first` times the first of each pair and `second` times the other.
ALWAYS_INLINE wide add_products(wide sum, wide pairs, int first, int second) {
  const v128_t both = factors(first, second);
  return (wide){wasm_i32x4_add(sum.low, wasm_i32x4_dot_i16x8(pairs.low, both)),
                wasm_i32x4_add(sum.high, wasm_i32x4_dot_i16x8(pairs.high, both))};
}

ALWAYS_INLINE uint32_t sum_of_words(v128_t a) {
  const uint64_t halves = wasm_u64x2_extract_lane(a, 0) + wasm_u64x2_extract_lane(a, 1);
  return (uint32_t)halves + (uint32_t)(halves >> 32);
}

ALWAYS_INLINE uint32_t sum_of_lanes(v128_t a) { return sum_of_words(wasm_u32x4_extadd_pairwise_u16x8(a)); }

// Gives a lane to each of eight 32-bit words, and a vector to each of their four bytes.
ALWAYS_INLINE void spread_bytes(v128_t first_words, v128_t last_words, lanes bytes[4]) {
  const v128_t even = wasm_u8x16_narrow_i16x8(low_bytes(first_words), low_bytes(last_words));
  const v128_t odd = wasm_u8x16_narrow_i16x8(high_bytes(first_words), high_bytes(last_words));
  bytes[0].all = low_bytes(even);
  bytes[1].all = low_bytes(odd);
  bytes[2].all = high_bytes(even);
  bytes[3].all = high_bytes(odd);
}

#endif
