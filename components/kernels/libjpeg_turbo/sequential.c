// Decodes an image of one Huffman scan, in place of decompress_onepass and jdhuff.c: a batch of MCUs is read straight
// into the order that the inverse DCT wants, and then transformed a row at a time.
//
// What upstream makes of damage depends on how far it has read ahead. So at the first sign of any, upstream's decoder
// is run from the start of the scan, and keeps the job.

#include "components/kernels/libjpeg_turbo/huffman.h"
#include "components/kernels/libjpeg_turbo/idct.h"

#include "jdcoefct.h"  // After jpeglib.h, whose configuration it needs.

enum { kBatch = 16 };

// One block of an MCU. In a batch, the blocks of one row of a component are together.
typedef struct {
  const huffman_table *dc, *ac;
  uint32_t* previous_dc;
  uint32_t first, pitch;
} slot;

typedef struct {
  int (*upstream)(j_decompress_ptr, JSAMPIMAGE);
  struct jpeg_source_mgr at_start;
  slot slots[D_MAX_BLOCKS_IN_MCU];
  uint32_t previous_dc[MAX_COMPS_IN_SCAN];
  uint8_t order[64];
  uint8_t ends[kBatch * D_MAX_BLOCKS_IN_MCU];
  paired_block blocks[kBatch * D_MAX_BLOCKS_IN_MCU];
  huffman_table dc[NUM_HUFF_TBLS], ac[NUM_HUFF_TBLS];
  bit_stream stream;
} decoder;

static void start_scan(j_decompress_ptr jpeg, decoder* d) {
  d->at_start = *jpeg->src;
  for (int i = 0; i <= kLast; ++i) d->order[i] = (uint8_t)paired_index(jpeg_natural_order[i]);
  for (int c = 0, index = 0; c < jpeg->comps_in_scan; ++c) {
    const jpeg_component_info* const component = jpeg->cur_comp_info[c];
    huffman_table *const dc = &d->dc[component->dc_tbl_no], *const ac = &d->ac[component->ac_tbl_no];
    if (!dc->listed[0]) build_table(jpeg, kDc, component->dc_tbl_no, dc);
    if (!ac->listed[0]) build_table(jpeg, kSequentialAc, component->ac_tbl_no, ac);
    for (int i = 0; i < component->MCU_blocks; ++i, ++index) {
      const int x = i % component->MCU_width;
      d->slots[index] = (slot){dc, ac, &d->previous_dc[c], (index - x) * kBatch + x, component->MCU_width};
    }
  }
  open_stream(jpeg, &d->stream);
}

NEVER_INLINE static void read_mcu(decoder* d, uint32_t mcu, const slot* end) {
  uint32_t position = d->stream.position;
  for (const slot* s = d->slots; s < end; ++s) {
    const uint32_t index = s->pitch * mcu + s->first;
    int16_t* const block = d->blocks[index].values;
    block[0] = (int16_t)(*s->previous_dc += (uint32_t)read_dc_difference(s->dc, &d->stream, &position));
    d->ends[index] = (uint8_t)read_band(s->ac, &d->stream, &position, (band_state){0}, kLast, 1, d->order, block).reached;
  }
  d->stream.position = position;
}

static bool read_batch(j_decompress_ptr jpeg, decoder* d, uint32_t size) {
  for (uint32_t mcu = 0; mcu < size;) {
    bool restarted;
    const uint32_t end = mcu + begin_mcus(jpeg, &d->stream, size - mcu, &restarted);
    if (end == mcu) return false;
    if (restarted) memset(d->previous_dc, 0, sizeof d->previous_dc);
    for (; mcu < end; ++mcu) {
      if (d->stream.position < d->stream.limit) replenish(jpeg, &d->stream);
      read_mcu(d, mcu, d->slots + jpeg->blocks_in_MCU);
    }
  }
  return !is_damaged(&d->stream) && !d->stream.padded;
}

static void transform_batch(j_decompress_ptr jpeg, decoder* d, uint32_t mcu_row, uint32_t first_mcu, uint32_t size, JSAMPIMAGE planes) {
  for (int c = 0, index = 0; c < jpeg->comps_in_scan; ++c) {
    const jpeg_component_info* const component = jpeg->cur_comp_info[c];
    const uint32_t x = first_mcu * component->MCU_width, read = size * component->MCU_width;
    for (uint32_t y = mcu_row; y < mcu_row + component->MCU_height; ++y, index += kBatch * component->MCU_width) {
      const bool in_image = jpeg->input_iMCU_row * component->v_samp_factor + y < component->height_in_blocks;
      const uint32_t count = in_image ? MIN(read, component->width_in_blocks - x) : 0;
      transform_blocks(component, d->blocks + index, d->ends + index, count, planes[component->component_index] + 8 * y, 8 * x);
      if (count < read) memset(d->blocks + index + count, 0, (read - count) * sizeof *d->blocks);
    }
  }
}

// Rewinds the scan, lets upstream read past the rows that are done, and leaves it the rest.
static int hand_over(j_decompress_ptr jpeg, decoder* d, uint32_t mcu_rows_done, JSAMPIMAGE planes) {
  *jpeg->src = d->at_start;
  jpeg->unread_marker = jpeg->marker->next_restart_num = 0;
  for (uint32_t i = 0; i < mcu_rows_done * jpeg->MCUs_per_row; ++i) jpeg->entropy->decode_mcu(jpeg, NULL);
  start_iMCU_row(jpeg);
  jpeg->coef->decompress_data = d->upstream;
  return d->upstream(jpeg, planes);
}

static int decompress_row(j_decompress_ptr jpeg, JSAMPIMAGE planes) {
  decoder* const d = jpeg->client_data;
  if (jpeg->input_iMCU_row == 0) start_scan(jpeg, d);
  const uint32_t first_row = first_mcu_row(jpeg);
  for (uint32_t row = 0; row < mcu_rows(jpeg); ++row) {
    for (uint32_t x = 0; x < jpeg->MCUs_per_row; x += kBatch) {
      const uint32_t size = MIN(kBatch, jpeg->MCUs_per_row - x);
      if (!read_batch(jpeg, d, size)) return hand_over(jpeg, d, first_row, planes);
      transform_batch(jpeg, d, row, x, size, planes);
    }
  }
  ++jpeg->output_iMCU_row;
  return finish_row(jpeg);
}

void attach_sequential(j_decompress_ptr jpeg) {
  decoder* const d = jpeg->client_data = allocate(jpeg, sizeof *d);
  d->upstream = jpeg->coef->decompress_data;
  jpeg->coef->decompress_data = decompress_row;
}
