// Adler-32, 16 bytes at a time. Each byte counts in the second sum once for each byte from it to the end:
// 16 times for each later group, which running totals give, and by its place in its own.

#include "components/kernels/simd128.h"
#include "zlib.h"

// The most for which the 16-bit totals of each place stay below 2^15.
enum { kGroup = 16, kMostGroups = 128, kModulus = 65521 };

static uint32_t sum_lanes(v128_t x) {
  return wasm_u32x4_extract_lane(x, 0) + wasm_u32x4_extract_lane(x, 1) + wasm_u32x4_extract_lane(x, 2) + wasm_u32x4_extract_lane(x, 3);
}

// Folds the totals of all 16 places into four lanes.
static v128_t sum_places(v128_t front, v128_t back) { return wasm_u32x4_extadd_pairwise_u16x8(wasm_i16x8_add(front, back)); }

NEVER_INLINE uLong __wrap_adler32(uLong adler, const Bytef* data, uInt size) {
  if (!data) return 1;
  while (size >= kGroup) {
    const uint32_t groups = size / kGroup < kMostGroups ? size / kGroup : kMostGroups;
    v128_t front = wasm_i32x4_splat(0), back = front, earlier = front;
    for (uint32_t i = 0; i < groups; ++i, data += kGroup) {
      earlier = wasm_i32x4_add(earlier, sum_places(front, back));
      back = wasm_i16x8_add(back, wasm_u16x8_load8x8(data + 8));
      front = wasm_i16x8_add(front, wasm_u16x8_load8x8(data));
    }
    const v128_t by_place = wasm_i32x4_add(wasm_i32x4_dot_i16x8(front, wasm_i16x8_make(16, 15, 14, 13, 12, 11, 10, 9)),
                                           wasm_i32x4_dot_i16x8(back, wasm_i16x8_make(8, 7, 6, 5, 4, 3, 2, 1)));
    const uint32_t first = adler & 0xffff;
    const uint32_t second = (uint32_t)(adler >> 16) + kGroup * (groups * first + sum_lanes(earlier)) + sum_lanes(by_place);
    adler = second % kModulus << 16 | (first + sum_lanes(sum_places(front, back))) % kModulus;
    size -= kGroup * groups;
  }
  uint32_t first = adler & 0xffff, second = (uint32_t)(adler >> 16);
  ROLLED for (uint32_t i = 0; i < size; ++i) second += first += data[i];
  return second % kModulus << 16 | first % kModulus;
}
