// Adds a block's inverse transform to its prediction, four rows and then four columns at a time.

#include "components/kernels/dav1d/depth.h"
#include "components/kernels/dav1d/lines.h"

// Takes the coefficients of four rows, and leaves zeros for the next block.
ALWAYS_INLINE v128_t take_coefficients(coef* at) {
  const v128_t taken = kIsDeep ? wasm_v128_load(at) : wasm_i32x4_load16x4(at);
  __builtin_memset(at, 0, 4 * sizeof *at);
  return taken;
}

ALWAYS_INLINE v128_t rounded_down(v128_t lanes, int bits) { return wasm_i32x4_shr(wasm_i32x4_add(lanes, wasm_i32x4_splat(1 << bits >> 1)), (uint32_t)bits); }

ALWAYS_INLINE void add_to(pixel* to, v128_t residuals, int count, int most) { store_up_to(to, clamp_deep(wasm_i16x8_add_sat(load_up_to(to, count), residuals), most), count); }

ALWAYS_INLINE int over_root_2(int value) { return (value * 181 + 128) >> 8; }

NEVER_INLINE static void add_flat(pixel* to, ptrdiff_t stride, int width, int height, int residual HIGHBD_DECL_SUFFIX) {
  const v128_t residuals = wasm_i16x8_splat((int16_t)iclip(residual, INT16_MIN, INT16_MAX));
  if (width == 4) {
    ROLLED for (int y = 0; y < height; ++y, to += stride) add_to(to, residuals, 4, BITDEPTH_MAX);
    return;
  }
  ROLLED for (int y = 0; y < height; ++y, to += stride) {
    ROLLED for (int x = 0; x < width; x += 8) add_to(to + x, residuals, 8, BITDEPTH_MAX);
  }
}

NEVER_INLINE static void add_transform(pixel* to, ptrdiff_t byte_stride, coef* coefficients, int last, int size, int type HIGHBD_DECL_SUFFIX) {
  const TxfmInfo* const shape = &dav1d_txfm_dimensions[size];
  const ptrdiff_t stride = PXSTRIDE(byte_stride);
  const int width = 4 * shape->w, height = 4 * shape->h, coded_width = imin(width, 32), coded_height = imin(height, 32);
  const bool is_oblong = (shape->lw + shape->lh) % 2;
  const int area = shape->lw + shape->lh, shift = area < 2 ? 0 : area < 4 || is_oblong ? 1 : 2;
  if (type == DCT_DCT && !last) {
    const int across = over_root_2(is_oblong ? over_root_2(*coefficients) : *coefficients);
    *coefficients = 0;
    return add_flat(to, stride, width, height, (over_root_2((across + (1 << shift >> 1)) >> shift) + 8) >> 4 HIGHBD_TAIL_SUFFIX);
  }

  const int down = dav1d_tx1d_types[type][0], across = dav1d_tx1d_types[type][1];
  const int row_least = kIsDeep ? -((BITDEPTH_MAX + 1) << 7) : INT16_MIN, column_least = kIsDeep ? -((BITDEPTH_MAX + 1) << 5) : INT16_MIN;
  const bool is_2d = (down == IDENTITY) == (across == IDENTITY);
  const int last_row = is_2d ? dav1d_last_nonzero_col_from_eob[size][last] : down == IDENTITY ? imin(coded_height - 1, last) : last >> (shape->lw + 2);
  const int rows = (last_row | 3) + 1;

  v128_t between[16][32], samples[2][64];
  ROLLED for (int y = 0; y < rows; y += 4) {
    ROLLED for (int x = 0; x < coded_width; x += 4) {
      UNROLLED for (int i = x; i < x + 4; ++i) {
        const v128_t taken = take_coefficients(coefficients + y + i * coded_height);
        samples[0][i] = is_oblong ? rounded_down(wasm_i32x4_mul(taken, wasm_i32x4_splat(181)), 8) : taken;
      }
    }
    kLinesTransforms[shape->lw][across](samples[0], row_least);
    ROLLED for (int group = 0; group < shape->w; ++group) {
      v128_t square[4];
      UNROLLED for (int i = 0; i < 4; ++i) {
        square[i] = wasm_i32x4_min(wasm_i32x4_max(rounded_down(samples[0][4 * group + i], shift), wasm_i32x4_splat(column_least)), wasm_i32x4_splat(~column_least));
      }
      transpose_4x4(square);
      UNROLLED for (int i = 3; i >= 0; --i) between[group][y + i] = square[i];
    }
  }

  ROLLED for (int group = 0; group < shape->w; ++group) {
    v128_t* const columns = samples[group % 2];
    ROLLED for (int y = 0; y < coded_height; y += 4) {
      if (y < rows) {
        UNROLLED for (int i = 3; i >= 0; --i) columns[y + i] = between[group][y + i];
      } else {
        UNROLLED for (int i = 3; i >= 0; --i) columns[y + i] = wasm_i32x4_splat(0);
      }
    }
    kLinesTransforms[shape->lh][down](columns, column_least);
    pixel* row = to + 4 * (group & ~1);
    if (width == 4) {
      ROLLED for (int y = 0; y < height; ++y, row += stride) add_to(row, shift_down(wide_add((wide){columns[y], columns[y]}, wide_splat(8)), 4), 4, BITDEPTH_MAX);
    } else if (group % 2) {
      ROLLED for (int y = 0; y < height; y += 2) {
        UNROLLED for (int i = y; i < y + 2; ++i, row += stride) add_to(row, shift_down(wide_add((wide){samples[0][i], columns[i]}, wide_splat(8)), 4), 8, BITDEPTH_MAX);
      }
    }
  }
}

static void add_lossless(pixel* to, ptrdiff_t stride, coef* coefficients, int last HIGHBD_DECL_SUFFIX) {
  (void)last;
  v128_t samples[4];
  UNROLLED for (int x = 0; x < 4; ++x) samples[x] = wasm_i32x4_shr(take_coefficients(coefficients + 4 * x), 2);
  inverse_wht_lines(samples, 0);
  transpose_4x4(samples);
  inverse_wht_lines(samples, 0);
  UNROLLED for (int y = 0; y < 4; ++y) add_to(to + y * PXSTRIDE(stride), wasm_i16x8_narrow_i32x4(samples[y], samples[y]), 4, BITDEPTH_MAX);
}

// dav1d wants a function for each size and type.
// clang-format off
#define TWO_TYPES(X, size) X(size, DCT_DCT) X(size, IDTX)
#define ALL_TYPES(X, size) TWO_TYPES(X, size) \
  X(size, ADST_DCT) X(size, DCT_ADST) X(size, ADST_ADST) X(size, FLIPADST_DCT) X(size, DCT_FLIPADST) X(size, FLIPADST_FLIPADST) X(size, ADST_FLIPADST) \
  X(size, FLIPADST_ADST) X(size, V_DCT) X(size, H_DCT) X(size, V_ADST) X(size, H_ADST) X(size, V_FLIPADST) X(size, H_FLIPADST)
#define ALL_TRANSFORMS(X) \
  ALL_TYPES(X, TX_4X4) ALL_TYPES(X, RTX_4X8) ALL_TYPES(X, RTX_4X16) ALL_TYPES(X, RTX_8X4) ALL_TYPES(X, TX_8X8) ALL_TYPES(X, RTX_8X16) \
  ALL_TYPES(X, RTX_16X4) ALL_TYPES(X, RTX_16X8) ALL_TYPES(X, TX_16X16) \
  TWO_TYPES(X, RTX_8X32) TWO_TYPES(X, RTX_16X32) TWO_TYPES(X, RTX_32X8) TWO_TYPES(X, RTX_32X16) TWO_TYPES(X, TX_32X32) \
  X(RTX_16X64, DCT_DCT) X(RTX_32X64, DCT_DCT) X(RTX_64X16, DCT_DCT) X(RTX_64X32, DCT_DCT) X(TX_64X64, DCT_DCT)
// clang-format on

#define DEFINE(size, type) \
  static decl_itx_fn(add_##size##_##type) { add_transform(dst, dst_stride, coeff, eob, size, type HIGHBD_TAIL_SUFFIX); }
ALL_TRANSFORMS(DEFINE)

void bitfn(__wrap_dav1d_itx_dsp_init)(Dav1dInvTxfmDSPContext* functions, int depth) {
  (void)depth;
#define ENTRY(size, type) [size][type] = add_##size##_##type,
  static const Dav1dInvTxfmDSPContext kFunctions = {{ALL_TRANSFORMS(ENTRY)[TX_4X4][WHT_WHT] = add_lossless}};
  *functions = kFunctions;
  dav1d_init_last_nonzero_col_from_eob_tables();
}
