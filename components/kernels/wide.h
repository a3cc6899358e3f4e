// Arithmetic that takes eight 16-bit lanes through 32 bits and back, as a transform's products need.
#ifndef COMPONENTS_KERNELS_WIDE_H_
#define COMPONENTS_KERNELS_WIDE_H_

#include "components/kernels/simd128.h"

// Eight 32-bit numbers, or eight pairs of 16-bit ones.
typedef struct {
  v128_t low, high;
} wide;

ALWAYS_INLINE wide pair_up(v128_t a, v128_t b) {
  return (wide){wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11), wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)};
}

ALWAYS_INLINE wide widen(v128_t a) { return (wide){wasm_u32x4_extend_low_u16x8(a), wasm_u32x4_extend_high_u16x8(a)}; }

ALWAYS_INLINE wide wide_splat(int value) { return (wide){wasm_i32x4_splat(value), wasm_i32x4_splat(value)}; }

ALWAYS_INLINE wide wide_add(wide a, wide b) { return (wide){wasm_i32x4_add(a.low, b.low), wasm_i32x4_add(a.high, b.high)}; }

ALWAYS_INLINE wide wide_load(const uint32_t* from) { return (wide){wasm_v128_load(from), wasm_v128_load(from + 4)}; }

ALWAYS_INLINE void wide_store(void* to, wide a) {
  wasm_v128_store((uint8_t*)to + 16, a.high);
  wasm_v128_store(to, a.low);
}

// Saturates what then does not fit 16 bits.
ALWAYS_INLINE v128_t shift_down(wide a, int bits) {
  return wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(a.low, bits), wasm_i32x4_shr(a.high, bits));
}

#endif
