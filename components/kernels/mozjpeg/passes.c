// Takes the place of MozJPEG's pipeline, with the same bytes. Upstream still sets the parameters, makes the Huffman
// tables and writes the markers.
//
// Upstream keeps each coefficient twice and walks all of them in every pass. Here a strip goes from pixels to its result
// while it is in the cache, and only coefficients that are not zero are visited:
//   1. rates.c transforms the image, to learn what each symbol would cost.
//   2. records.c transforms it again, lets the trellises choose, and keeps the choice as tokens.
//   3. sequential.c or scan_search.c codes the tokens.

#include "components/kernels/mozjpeg/encoder.h"

static void no_preparation(j_compress_ptr jpeg) { (void)jpeg; }

// jpeg_start_compress calls this.
void jinit_compress_master(j_compress_ptr jpeg) {
  const int across = jpeg->comp_info[0].h_samp_factor, down = jpeg->comp_info[0].v_samp_factor;
  if (jpeg->in_color_space != JCS_EXT_BGRX || down < 1 || down > across || across > 2) ERREXIT(jpeg, JERR_NOT_COMPILED);
  if (!jpeg->image_width || !jpeg->image_height) ERREXIT(jpeg, JERR_EMPTY_IMAGE);
  if (MAX(jpeg->image_width, jpeg->image_height) > JPEG_MAX_DIMENSION) ERREXIT(jpeg, JERR_IMAGE_TOO_BIG);
  jpeg->max_h_samp_factor = across;
  jpeg->max_v_samp_factor = down;
  jpeg->progressive_mode = jpeg->scan_info != NULL;
  jpeg->master->prepare_for_pass = no_preparation;
  jinit_marker_writer(jpeg);
  jpeg->marker->write_file_header(jpeg);
}

static void describe(j_compress_ptr jpeg, const jpeg_component_info* info, component* c) {
  c->across = divide_up(jpeg->image_width * info->h_samp_factor, 8 * jpeg->max_h_samp_factor);
  c->down = divide_up(jpeg->image_height * info->v_samp_factor, 8 * jpeg->max_v_samp_factor);
  c->rows_per_strip = info->v_samp_factor;
  c->table = info->ac_tbl_no;
  for (int position = 0; position <= kLast; ++position) {
    const int32_t entry = jpeg->quant_tbl_ptrs[info->quant_tbl_no]->quantval[kZigzag[position]];
    if (entry > 255) ERREXIT(jpeg, JERR_NOT_COMPILED);
    const float weight = (float)(1.0 / (entry * entry));
    c->quantizers[position] = (quantizer){8 * entry, divide_up(1 << 20, entry), weight, kZigzag[position]};
    wasm_v128_store(c->largest_zeros[position], wasm_i16x8_splat((int16_t)(4 * entry - 1)));
    wasm_v128_store(c->weights[position], wasm_f32x4_splat(weight));
  }
}

void jpeg_write_image(j_compress_ptr jpeg, jpeg_row_reader* read_row, const void* source) {
  encoder* const e = wasm_guard_calloc(1, sizeof *e);
  e->jpeg = jpeg;
  e->read_row = read_row;
  e->source = source;
  e->output = jpeg->dest;
  for (int i = 0; i < kComponents; ++i) describe(jpeg, &jpeg->comp_info[i], &e->components[i]);
  e->strips = e->components[1].down;
  allocate_planes(e);
  allocate_records(e);

  estimate_rates(e);
  (jpeg->progressive_mode ? write_progressive : write_sequential)(e);
  jpeg->marker->write_file_trailer(jpeg);
  jpeg->dest->term_destination(jpeg);
  jpeg_abort((j_common_ptr)jpeg);
}
