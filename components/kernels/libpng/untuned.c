// scanlines.h, by the untouched library's filters and transforms, in the order of png_read_row.

#include "pngpriv.h"  // First, as in libpng's own files.

#include "components/kernels/libpng/scanlines.h"
#include "wasm_rules/libs/guard/guard.h"

struct sample_format {
  png_structp png;
};

struct scanlines {
  png_structp png;
  png_row_info row;
};

sample_format* sample_format_new(png_structp png, png_infop info, bool red_first) {
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  if (!red_first) png_set_bgr(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  png_read_update_info(png, info);
  sample_format* const format = wasm_guard_malloc(sizeof *format);
  format->png = png;
  return format;
}

scanlines* scanlines_new(const sample_format* format, uint32_t width, uint32_t height) {
  (void)height;
  png_structp png = format->png;
  scanlines* const lines = wasm_guard_malloc(sizeof *lines);
  *lines = (scanlines){png, {width, PNG_ROWBYTES(png->pixel_depth, width), png->color_type, png->bit_depth, png->channels, png->pixel_depth}};
  memset(png->prev_row, 0, lines->row.rowbytes + 1);
  return lines;
}

void scanlines_free(scanlines* lines) { wasm_guard_free(lines); }

bool scanlines_decode(scanlines* lines, const uint8_t* filtered, uint32_t count, uint8_t* pixels) {
  png_structp png = lines->png;
  const size_t size = lines->row.rowbytes + 1, stride = (size_t)4 * lines->row.width;
  bool is_exact = true;
  for (; count; --count, filtered += size, pixels += stride) {
    png_row_info row = lines->row;
    memcpy(png->row_buf, filtered, size);
    png_read_filter_row(png, &row, png->row_buf + 1, png->prev_row + 1, *filtered);
    memcpy(png->prev_row, png->row_buf, size);
    for (size_t i = 1; row.bit_depth == 16 && is_exact && i < size; i += 2) is_exact = png_get_uint_16(png->row_buf + i) % 257 == 0;
    png_do_read_transformations(png, &row);
    if (row.rowbytes != stride) __builtin_trap();
    memcpy(pixels, png->row_buf + 1, stride);
  }
  return is_exact;
}
