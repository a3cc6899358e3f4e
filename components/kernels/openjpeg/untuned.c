// rows.h with the untouched library.

#include "components/kernels/openjpeg/rows.h"

void opj_rows_begin(opj_rows_setup setup) { (void)setup; }

const opj_image_t* opj_rows_decode(opj_codec_t* codec, opj_stream_t* stream, opj_image_t* image) {
  return opj_decode(codec, stream, image) ? image : NULL;
}

uint32_t opj_rows_panels(void) { return 1; }

const int32_t* opj_rows_read(const opj_image_comp_t* channel, uint32_t y, uint32_t x0, uint32_t x1) {
  (void)x1;
  return channel->data + (size_t)y * channel->w + x0;
}

void opj_rows_finish(void) {}
