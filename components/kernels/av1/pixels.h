// Moves pixels to and from 16-bit lanes. Define the type `pixel` first, as one of 8 or of 16 bits.
#ifndef COMPONENTS_KERNELS_AV1_PIXELS_H_
#define COMPONENTS_KERNELS_AV1_PIXELS_H_

#include <stdbool.h>
#include <stddef.h>

#include "components/kernels/transpose.h"

enum { kIsDeep = sizeof(pixel) == 2 };

ALWAYS_INLINE v128_t load_8(const pixel* from) { return kIsDeep ? wasm_v128_load(from) : wasm_u16x8_load8x8(from); }

ALWAYS_INLINE v128_t load_4(const pixel* from) { return kIsDeep ? wasm_v128_load64_zero(from) : wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)); }

// `count` is 4, or more for 8.
ALWAYS_INLINE v128_t load_up_to(const pixel* from, int count) { return count == 4 ? load_4(from) : load_8(from); }

// Only pixels of 8 bits are clamped.
ALWAYS_INLINE void store_up_to(pixel* to, v128_t lanes, int count) {
  if (!kIsDeep) lanes = wasm_u8x16_narrow_i16x8(lanes, lanes);
  if (kIsDeep && count != 4) {
    wasm_v128_store(to, lanes);
  } else if (kIsDeep || count != 4) {
    wasm_v128_store64_lane(to, lanes, 0);
  } else {
    wasm_v128_store32_lane(to, lanes, 0);
  }
}

ALWAYS_INLINE v128_t clamp_lanes(v128_t lanes, v128_t least, v128_t most) { return wasm_i16x8_min(wasm_i16x8_max(lanes, least), most); }

// Does what storing does not.
ALWAYS_INLINE v128_t clamp_deep(v128_t lanes, int most) { return kIsDeep ? clamp_lanes(lanes, wasm_i16x8_splat(0), wasm_i16x8_splat((int16_t)most)) : lanes; }

ALWAYS_INLINE v128_t distance(v128_t a, v128_t b) { return wasm_i16x8_abs(wasm_i16x8_sub(a, b)); }

ALWAYS_INLINE int32_t sum_of_4(v128_t lanes) {
  lanes = wasm_i32x4_add(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1));
  return wasm_i32x4_extract_lane(wasm_i32x4_add(lanes, wasm_i32x4_shuffle(lanes, lanes, 1, 0, 3, 2)), 0);
}

#endif
