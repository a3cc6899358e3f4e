// jpeg_write_image by the untouched library, for builds without our kernels.

#include "components/kernels/mozjpeg/write_image.h"

#include "wasm_rules/libs/guard/guard.h"

void jpeg_write_image(j_compress_ptr jpeg, jpeg_row_reader* read_row, const void* source) {
  uint32_t* const row = wasm_guard_malloc(sizeof *row * jpeg->image_width);
  for (uint32_t y = 0; y < jpeg->image_height; ++y) {
    read_row(source, y, row);
    jpeg_write_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
  }
  jpeg_finish_compress(jpeg);
}
