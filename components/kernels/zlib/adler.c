// Adler-32, 32 bytes at a time. Each byte counts in the second sum once for each byte from it to the end:
// 32 times for each later group, which running totals give, and by its place in its own.

#include "components/kernels/simd128.h"
#include "zlib.h"

// The most for which the 16-bit totals of four places together stay below 2^15.
enum { kGroup = 32, kMostGroups = 32, kModulus = 65521 };

static uint32_t sum_lanes(v128_t x) {
  return wasm_u32x4_extract_lane(x, 0) + wasm_u32x4_extract_lane(x, 1) + wasm_u32x4_extract_lane(x, 2) + wasm_u32x4_extract_lane(x, 3);
}

// Folds the totals of all 32 places into four lanes.
ALWAYS_INLINE v128_t sum_places(const v128_t* totals, v128_t ones) {
  return wasm_i32x4_dot_i16x8(wasm_i16x8_add(wasm_i16x8_add(totals[0], totals[1]), wasm_i16x8_add(totals[2], totals[3])), ones);
}

NEVER_INLINE uLong __wrap_adler32(uLong adler, const Bytef* data, uInt size) {
  if (!data) return 1;
  const v128_t ones = wasm_i16x8_splat(1);
  uint32_t first = adler & 0xffff, second = (uint32_t)(adler >> 16);
  while (size >= kGroup) {
    const uint32_t groups = size / kGroup < kMostGroups ? size / kGroup : kMostGroups;
    v128_t earlier = wasm_i32x4_splat(0), by_place = earlier, totals[] = {earlier, earlier, earlier, earlier};
    ROLLED for (const Bytef* const end = data + kGroup * groups; data < end; data = WITHOUT_ORIGIN(data + kGroup)) {
      earlier = wasm_i32x4_add(earlier, sum_places(totals, ones));
      UNROLLED for (int i = 3; i >= 0; --i) totals[i] = wasm_i16x8_add(totals[i], wasm_u16x8_load8x8(data + 8 * i));
    }
    UNROLLED for (int i = 0; i < 4; ++i) {
      const v128_t weights = wasm_i16x8_sub(wasm_i16x8_make(32, 31, 30, 29, 28, 27, 26, 25), wasm_i16x8_splat((int16_t)(8 * i)));
      by_place = wasm_i32x4_add(by_place, wasm_i32x4_dot_i16x8(totals[i], weights));
    }
    second = (second + kGroup * groups * first + sum_lanes(wasm_i32x4_add(wasm_i32x4_shl(earlier, 5), by_place))) % kModulus;
    first = (first + sum_lanes(sum_places(totals, ones))) % kModulus;
    size -= kGroup * groups;
  }
  ROLLED for (uint32_t i = 0; i < size; ++i) second += first += data[i];
  return second % kModulus << 16 | first % kModulus;
}
