// CDEF, on the blocks that libaom has padded.

#include "components/kernels/aom/library.h"

#include "av1/common/cdef_block.h"

enum { kStride = CDEF_BSTRIDE, kAbsent = CDEF_VERY_LARGE };
#include "components/kernels/av1/dering.h"

// libaom has a function for each choice of strengths that are 0, and gives both the same damping.
void cdef_filter_simd128(void* to, int stride, const uint16_t* from, int primary, int secondary, int direction, int damping, int same_damping, int extra_bits, int width, int height) {
  const settings s = SETTINGS(primary, secondary, damping, 0, cdef_directions, direction);
  if (!primary && !secondary) {
    for (int y = 0; y < height; ++y) store_up_to((pixel*)to + y * stride, wasm_v128_load(from + y * kStride), width);
  } else if (width == 8) {
    dering(to, stride, (const int16_t*)from, 8, height, s);
  } else {
    dering(to, stride, (const int16_t*)from, 4, height, s);
  }
}

NEVER_INLINE int cdef_find_dir_simd128(const uint16_t* from, int stride, int32_t* contrast, int extra_bits) {
  v128_t rows[8];
  UNROLLED for (int y = 0; y < 8; ++y) rows[y] = wasm_v128_load(from + y * stride);
  return direction_of(rows, (unsigned*)contrast);
}

void cdef_find_dir_dual_simd128(const uint16_t* first, const uint16_t* second, int stride, int32_t* first_contrast, int32_t* second_contrast, int extra_bits, int* first_direction,
                                int* second_direction) {
  *first_direction = cdef_find_dir_simd128(first, stride, first_contrast, extra_bits);
  *second_direction = cdef_find_dir_simd128(second, stride, second_contrast, extra_bits);
}

void cdef_copy_rect8_8bit_to_16bit_simd128(uint16_t* to, int to_stride, const uint8_t* from, int from_stride, int width, int height) {
  ROLLED for (int y = 0; y < height; ++y, to += to_stride, from += from_stride) {
    int x = 0;
    ROLLED for (; x + 8 <= width; x += 8) wasm_v128_store(to + x, load_8(from + x));
    ROLLED for (; x < width; ++x) to[x] = from[x];
  }
}
