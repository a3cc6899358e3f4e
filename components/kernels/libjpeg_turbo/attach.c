// Puts our Huffman decoders into upstream's coefficient controller. The linker's --wrap sends its set-up here.

#include "components/kernels/libjpeg_turbo/library.h"

void __real_jinit_d_coef_controller(j_decompress_ptr jpeg, boolean whole_image);

void __wrap_jinit_d_coef_controller(j_decompress_ptr jpeg, boolean whole_image) {
  // Smoothing needs the blocks around each one, which our progressive decoder does not keep.
  const bool by_rows = jpeg->progressive_mode && !jpeg->arith_code && !jpeg->do_block_smoothing;
  __real_jinit_d_coef_controller(jpeg, whole_image && !by_rows);
  if (by_rows) attach_progressive(jpeg);
  if (!whole_image && !jpeg->arith_code) attach_sequential(jpeg);
}
