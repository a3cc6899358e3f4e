// Pads a block for CDEF.

#include "components/kernels/dav1d/depth.h"

// dav1d_cdef_directions is for rows of this length.
enum { kStride = 12, kAbsent = INT16_MIN };
#include "components/kernels/av1/dering.h"

ALWAYS_INLINE void store_pair(int16_t* to, const pixel* from, bool is_there) {
  const uint32_t pair = is_there ? from[0] | (uint32_t)from[1] << 16 : 0x80008000;
  __builtin_memcpy(to, &pair, sizeof pair);
}

ALWAYS_INLINE void copy_row(int16_t* to, const pixel* from, const pixel* left, int width, bool is_there, enum CdefEdgeFlags edges) {
  wasm_v128_store(to, is_there ? load_up_to(from, width) : wasm_i16x8_splat(kAbsent));
  store_pair(to + width, from + width, is_there && edges & CDEF_HAVE_RIGHT);
  store_pair(to - 2, left, is_there && edges & CDEF_HAVE_LEFT);
}

ALWAYS_INLINE void filter_block(pixel* to, ptrdiff_t stride, const pixel (*left)[2], const pixel* top, const pixel* bottom, int width, int height, settings s, enum CdefEdgeFlags edges) {
  int16_t padded[kStride * 12], *const block = padded + 2 * kStride + 2;
  UNROLLED for (int y = 0; y < 2; ++y) copy_row(block + (y - 2) * kStride, top + y * stride, top + y * stride - 2, width, edges & CDEF_HAVE_TOP, edges);
  ROLLED for (int y = 0; y < height; ++y) copy_row(block + y * kStride, to + y * stride, left[y], width, true, edges);
  UNROLLED for (int y = 0; y < 2; ++y) copy_row(block + (height + y) * kStride, bottom + y * stride, bottom + y * stride - 2, width, edges & CDEF_HAVE_BOTTOM, edges);
  dering(to, stride, block, width, height, s);
}

NEVER_INLINE static void filter_narrow(pixel* to, ptrdiff_t stride, const pixel (*left)[2], const pixel* top, const pixel* bottom, int height, const settings* s, enum CdefEdgeFlags edges) {
  filter_block(to, stride, left, top, bottom, 4, height, *s, edges);
}

#define GIVEN SETTINGS(pri_strength, sec_strength, damping, EXTRA_BITS, dav1d_cdef_directions + 2, dir)

static decl_cdef_fn(filter_8x8) { filter_block(dst, PXSTRIDE(stride), left, top, bottom, 8, 8, GIVEN, edges); }

static decl_cdef_fn(filter_4x8) { filter_narrow(dst, PXSTRIDE(stride), left, top, bottom, 8, &GIVEN, edges); }

static decl_cdef_fn(filter_4x4) { filter_narrow(dst, PXSTRIDE(stride), left, top, bottom, 4, &GIVEN, edges); }

int find_direction_8bpc(const uint8_t* block, ptrdiff_t stride, unsigned* contrast);

#if BITDEPTH == 8
NEVER_INLINE decl_cdef_dir_fn(find_direction_8bpc) {
  v128_t rows[8];
  UNROLLED for (int y = 0; y < 8; ++y) rows[y] = load_8(dst + y * dst_stride);
  return direction_of(rows, var);
}
#else
// Only the highest 8 bits count.
static decl_cdef_dir_fn(find_direction_16bpc) {
  uint8_t block[8][8];
  ROLLED for (int y = 0; y < 8; ++y) {
    const v128_t row = wasm_u16x8_shr(load_8(dst + y * PXSTRIDE(dst_stride)), EXTRA_BITS);
    wasm_v128_store64_lane(block[y], wasm_u8x16_narrow_i16x8(row, row), 0);
  }
  return find_direction_8bpc(block[0], 8, var);
}
#endif

void bitfn(__wrap_dav1d_cdef_dsp_init)(Dav1dCdefDSPContext* functions) { *functions = (Dav1dCdefDSPContext){bitfn(find_direction), {filter_8x8, filter_4x8, filter_4x4}}; }
