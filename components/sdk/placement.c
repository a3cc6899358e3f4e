#include "components/sdk/placement.h"

#include <string.h>

#include "components/kernels/simd128.h"

// The rows are the inner loop, so that a turn's writes fill whole cache lines.
static void place_singly(placement to, const uint8_t* rows, ptrdiff_t stride, ptrdiff_t x, ptrdiff_t count) {
  ROLLED for (; 4 * x < stride; ++x) {
    ROLLED for (ptrdiff_t y = 0; y < count; ++y) memcpy(to.first + x * to.across + y * to.down, rows + y * stride + 4 * x, 4);
  }
}

// These place all but the last `width % 4` columns.

static void mirror(placement to, const uint8_t* rows, ptrdiff_t stride, ptrdiff_t count) {
  for (ptrdiff_t y = 0; y < count; ++y) {
    ROLLED for (ptrdiff_t at = 0; at + 16 <= stride; at += 16) {
      const v128_t four = wasm_v128_load(rows + y * stride + at);
      wasm_v128_store(to.first + y * to.down - at - 12, wasm_i32x4_shuffle(four, four, 3, 2, 1, 0));
    }
  }
}

// `count` is a multiple of 4.
static void transpose(placement to, const uint8_t* rows, ptrdiff_t stride, ptrdiff_t count) {
  const ptrdiff_t pitch = to.down < 0 ? -stride : stride;
  if (to.down < 0) rows += (count - 1) * stride, to.first -= 4 * (count - 1);
  for (ptrdiff_t x = 0; 4 * x + 16 <= stride; x += 4) {
    ROLLED for (ptrdiff_t y = 0; y < count; y += 4) {
      const uint8_t* const in = rows + y * pitch + 4 * x;
      uint8_t* const out = to.first + x * to.across + 4 * y;
      const v128_t a = wasm_v128_load(in), b = wasm_v128_load(in + pitch), c = wasm_v128_load(in + 2 * pitch), d = wasm_v128_load(in + 3 * pitch);
      const v128_t upper_left = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), upper_right = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
      const v128_t lower_left = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5), lower_right = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
      wasm_v128_store(out, wasm_i64x2_shuffle(upper_left, lower_left, 0, 2));
      wasm_v128_store(out + to.across, wasm_i64x2_shuffle(upper_left, lower_left, 1, 3));
      wasm_v128_store(out + 2 * to.across, wasm_i64x2_shuffle(upper_right, lower_right, 0, 2));
      wasm_v128_store(out + 3 * to.across, wasm_i64x2_shuffle(upper_right, lower_right, 1, 3));
    }
  }
}

NEVER_INLINE void place_rows(placement to, const uint8_t* rows, uint32_t width, uint32_t y, uint32_t count) {
  const ptrdiff_t stride = (ptrdiff_t)4 * width;
  to.first += (ptrdiff_t)y * to.down;
  uint32_t placed = width & ~3u;
  if (to.across == 4) {
    ROLLED for (ptrdiff_t row = 0; row < (ptrdiff_t)count; ++row) memcpy(to.first + row * to.down, rows + row * stride, (size_t)4 * placed);
  } else if (to.across == -4) {
    mirror(to, rows, stride, count);
  } else if (count % 4 == 0) {
    transpose(to, rows, stride, count);
  } else {
    placed = 0;
  }
  place_singly(to, rows, stride, placed, count);
}
