// Takes the place of jdcolor.c, with its results, in 16-bit lanes throughout. It gives BGRA, RGBA, CMYK or gray.
//
// Red and blue are a whole multiple of the chroma and one rounded product, which agrees with the 16.16 constant for all
// 256 values. Green rounds a sum of two products, so each of its constants is split into a high and a low byte.

#include "components/kernels/libjpeg_turbo/library.h"
#include "components/kernels/wide.h"

enum { kStep = 16 };

ALWAYS_INLINE v128_t weigh(v128_t cb, v128_t cr, int16_t of_cb, int16_t of_cr) {
  return wasm_i16x8_add(wasm_i16x8_mul(cb, wasm_i16x8_splat(of_cb)), wasm_i16x8_mul(cr, wasm_i16x8_splat(of_cr)));
}

typedef struct {
  v128_t red, green, blue;
} colours;

ALWAYS_INLINE colours convert_eight(const JSAMPLE* y_in, const JSAMPLE* cb_in, const JSAMPLE* cr_in) {
  const v128_t y = wasm_u16x8_load8x8(y_in), centre = wasm_i16x8_splat(128);
  const v128_t cb = wasm_i16x8_sub(wasm_u16x8_load8x8(cb_in), centre), cr = wasm_i16x8_sub(wasm_u16x8_load8x8(cr_in), centre);
  // In units of 2^-15, green loses 11277 = 44 * 256 + 13 of Cb, and 23401 = 91 * 256 + 105 of Cr.
  const v128_t fine = wasm_i16x8_shr(weigh(cb, cr, -13, -105), 8);
  const v128_t green = wasm_i16x8_shr(wasm_i16x8_add(wasm_i16x8_add(weigh(cb, cr, -44, -91), wasm_i16x8_splat(64)), fine), 7);
  return (colours){
      wasm_i16x8_add(wasm_i16x8_add(y, cr), wasm_i16x8_q15mulr_sat(cr, wasm_i16x8_splat(13173))),
      wasm_i16x8_add(y, green),
      wasm_i16x8_add(wasm_i16x8_add(y, wasm_i16x8_add(cb, cb)), wasm_i16x8_q15mulr_sat(cb, wasm_i16x8_splat(-7471))),
  };
}

ALWAYS_INLINE void store_eight(colours c, v128_t fourth, bool red_first, JSAMPLE* out) {
  const v128_t outer = red_first ? wasm_u8x16_narrow_i16x8(c.red, c.blue) : wasm_u8x16_narrow_i16x8(c.blue, c.red);
  const v128_t inner = wasm_u8x16_narrow_i16x8(c.green, fourth);
  const v128_t front = wasm_i8x16_shuffle(outer, inner, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const v128_t back = wasm_i8x16_shuffle(outer, inner, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  wide_store(out, pair_up(front, back));
}

ALWAYS_INLINE void convert_steps(const JSAMPLE* y, const JSAMPLE* cb, const JSAMPLE* cr, JSAMPLE* out, size_t width, bool red_first) {
#pragma GCC unroll 1
  for (size_t x = 0; x < width; x += kStep) {
    const JSAMPLE *const y_at = WITHOUT_ORIGIN(y + x), *const cb_at = WITHOUT_ORIGIN(cb + x), *const cr_at = WITHOUT_ORIGIN(cr + x);
    JSAMPLE* const out_at = WITHOUT_ORIGIN(out + 4 * x);
    store_eight(convert_eight(y_at + 8, cb_at + 8, cr_at + 8), wasm_i16x8_splat(255), red_first, out_at + 32);
    store_eight(convert_eight(y_at, cb_at, cr_at), wasm_i16x8_splat(255), red_first, out_at);
  }
}

NEVER_INLINE static void convert(const JSAMPLE* y, const JSAMPLE* cb, const JSAMPLE* cr, JSAMPLE* out, size_t width, bool red_first) {
  if (red_first) {
    convert_steps(y, cb, cr, out, width, true);
  } else {
    convert_steps(y, cb, cr, out, width, false);
  }
}

static void convert_ycc(j_decompress_ptr jpeg, JSAMPIMAGE planes, JDIMENSION row, JSAMPARRAY outputs, int count) {
  const bool red_first = jpeg->out_color_space == JCS_EXT_RGBA;
  const size_t rest = jpeg->output_width % kStep, whole = jpeg->output_width - rest;
  for (int i = 0; i < count; ++i, ++row) {
    const JSAMPLE *const y = planes[0][row], *const cb = planes[1][row], *const cr = planes[2][row];
    convert(y, cb, cr, outputs[i], whole, red_first);
    if (rest) {
      // libjpeg pads its own rows, but the caller's may end here.
      JSAMPLE last[4 * kStep];
      convert(y + whole, cb + whole, cr + whole, last, kStep, red_first);
      memcpy(outputs[i] + 4 * whole, last, 4 * rest);
    }
  }
}

// The inks of YCCK are 255 less its red, green and blue.
ALWAYS_INLINE colours first_three(const JSAMPLE* const in[3], size_t x, bool is_ycck) {
  if (!is_ycck) return (colours){wasm_u16x8_load8x8(in[0] + x), wasm_u16x8_load8x8(in[1] + x), wasm_u16x8_load8x8(in[2] + x)};
  const colours c = convert_eight(in[0] + x, in[1] + x, in[2] + x);
  const v128_t full = wasm_i16x8_splat(255);
  return (colours){wasm_i16x8_sub(full, c.red), wasm_i16x8_sub(full, c.green), wasm_i16x8_sub(full, c.blue)};
}

// For RGB, CMYK and YCCK.
static void interleave(j_decompress_ptr jpeg, JSAMPIMAGE planes, JDIMENSION row, JSAMPARRAY outputs, int count) {
  const size_t width = jpeg->output_width;
  const bool is_ycck = jpeg->jpeg_color_space == JCS_YCCK;
  const int first = jpeg->out_color_space == JCS_EXT_BGRA ? 2 : 0;
  const v128_t opaque = wasm_i16x8_splat(jpeg->num_components == 3 ? 255 : 0);
  for (int i = 0; i < count; ++i, ++row) {
    const JSAMPLE* const in[4] = {planes[first][row], planes[1][row], planes[2 - first][row], planes[jpeg->num_components - 1][row]};
    JSAMPLE last[4 * 8], *const out = outputs[i];
    for (size_t x = 0; x < width; x += 8) {
      store_eight(first_three(in, x, is_ycck), wasm_v128_or(wasm_u16x8_load8x8(in[3] + x), opaque), true, x + 8 <= width ? out + 4 * x : last);
    }
    memcpy(out + 4 * (width - width % 8), last, 4 * (width % 8));
  }
}

static void copy_gray(j_decompress_ptr jpeg, JSAMPIMAGE planes, JDIMENSION row, JSAMPARRAY outputs, int count) {
  jcopy_sample_rows(planes[0], (int)row, outputs, 0, count, jpeg->output_width);
}

static void start_pass(j_decompress_ptr jpeg) { (void)jpeg; }

SMALL void jinit_color_deconverter(j_decompress_ptr jpeg) {
  const J_COLOR_SPACE from = jpeg->jpeg_color_space, to = jpeg->out_color_space;
  const bool to_rgb = to == JCS_EXT_BGRA || to == JCS_EXT_RGBA, may_round = !jpeg->master->lossless;
  jpeg->cconvert = allocate(jpeg, sizeof *jpeg->cconvert);
  jpeg->cconvert->start_pass = start_pass;
  if (from == JCS_GRAYSCALE && to == JCS_GRAYSCALE) {
    jpeg->cconvert->color_convert = copy_gray;
  } else if (to_rgb && from == JCS_YCbCr && may_round) {
    jpeg->cconvert->color_convert = convert_ycc;
  } else if (to_rgb ? from == JCS_RGB : to == JCS_CMYK && (from == JCS_CMYK || (from == JCS_YCCK && may_round))) {
    jpeg->cconvert->color_convert = interleave;
  } else {
    ERREXIT(jpeg, JERR_CONVERSION_NOTIMPL);
  }
}
