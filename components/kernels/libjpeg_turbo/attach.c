// Puts our Huffman decoders into upstream's coefficient controller. The linker's --wrap sends its set-up here.

#include "components/kernels/libjpeg_turbo/library.h"

void __real_jinit_d_coef_controller(j_decompress_ptr jpeg, boolean whole_image);

void __wrap_jinit_d_coef_controller(j_decompress_ptr jpeg, boolean whole_image) {
  __real_jinit_d_coef_controller(jpeg, whole_image);
  if (jpeg->arith_code) return;
  if (!whole_image) attach_sequential(jpeg);
  // With four components, its masks would raise the most memory that an image can need.
  if (jpeg->progressive_mode && jpeg->num_components <= 3) attach_progressive(jpeg);
}
