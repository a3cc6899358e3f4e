// Decodes an image of one Huffman scan, in place of decompress_onepass and jdhuff.c: a batch of MCUs is read straight
// into the order that the inverse DCT wants, and then transformed a row at a time.
//
// What upstream makes of damage depends on how far it has read ahead. So at the first sign of any, upstream's decoder
// is run from the start of the scan, and keeps the job.

#include "components/kernels/libjpeg_turbo/idct.h"
#include "components/kernels/libjpeg_turbo/steps.h"

#include "jdcoefct.h"  // After jpeglib.h, whose configuration it needs.

enum { kBatch = 16 };

// One block of an MCU. In a batch, the blocks of one row of a component are together.
typedef struct {
  const huffman_table* dc;
  const step_table* ac;
  const uint8_t* order;  // NULL if only the DC counts.
  uint32_t* previous_dc;
  uint32_t first, pitch;
} slot;

typedef struct {
  int (*upstream)(j_decompress_ptr, JSAMPIMAGE);
  slot slots[D_MAX_BLOCKS_IN_MCU];
  uint32_t previous_dc[MAX_COMPS_IN_SCAN];
  uint8_t ends[kBatch * D_MAX_BLOCKS_IN_MCU];
  coefficients blocks[kBatch * D_MAX_BLOCKS_IN_MCU];
  bit_stream stream;
} decoder;

// A call to the coefficient controller does one iMCU row, which in a scan of one component is several rows of MCUs.
static uint32_t most_mcu_rows(j_decompress_ptr jpeg) { return jpeg->comps_in_scan == 1 ? jpeg->cur_comp_info[0]->v_samp_factor : 1; }

SMALL static void start_scan(j_decompress_ptr jpeg, decoder* d) {
  huffman_table* dc_tables[NUM_HUFF_TBLS] = {0};
  step_table* ac_tables[NUM_HUFF_TBLS][2] = {0};
  for (int c = 0, index = 0; c < jpeg->comps_in_scan; ++c) {
    const jpeg_component_info* const component = jpeg->cur_comp_info[c];
    const bool keeps_ac = component->DCT_scaled_size > 1;
    huffman_table** const dc = &dc_tables[component->dc_tbl_no];
    step_table** const ac = &ac_tables[component->ac_tbl_no][keeps_ac];
    if (!*dc) build_table(jpeg, kDc, component->dc_tbl_no, *dc = allocate(jpeg, sizeof **dc));
    if (!*ac) build_steps(jpeg, component->ac_tbl_no, keeps_ac, *ac = allocate(jpeg, sizeof **ac));
    for (int i = 0; i < component->MCU_blocks; ++i, ++index) {
      const int x = i % component->MCU_width;
      d->slots[index] = (slot){*dc, *ac, keeps_ac ? order_of(component) : NULL, &d->previous_dc[c], (index - x) * kBatch + x, component->MCU_width};
    }
  }
  open_stream(&d->stream, source_of_scan(jpeg));
}

// Reads MCUs until `end`, or until the stream needs replenishing. Returns the next one.
NEVER_INLINE static uint32_t read_mcus(decoder* d, uint32_t mcu, uint32_t end, const slot* slots_end) {
  cursor at = {d->stream.position, peek(&d->stream, d->stream.position)};
  for (; mcu < end && at.position >= d->stream.limit; ++mcu) {
    for (const slot* s = d->slots; s < slots_end; ++s) {
      const uint32_t index = s->pitch * mcu + s->first;
      int16_t* const block = d->blocks[index].values;
      const entry e = take_symbol(s->dc, &d->stream, &at);
      block[0] = (int16_t)(*s->previous_dc += (uint32_t)value_of(at.bits, e));
      if (s->order) {
        d->ends[index] = (uint8_t)read_ac(s->ac, &d->stream, &at, true, s->order, block);
      } else {
        read_ac(s->ac, &d->stream, &at, false, NULL, NULL);
      }
    }
  }
  d->stream.position = at.position;
  return mcu;
}

static bool read_batch(j_decompress_ptr jpeg, decoder* d, uint32_t size) {
  for (uint32_t mcu = 0; mcu < size;) {
    bool restarted;
    const uint32_t end = mcu + begin_mcus(&d->stream, size - mcu, &restarted);
    if (end == mcu) return false;
    if (restarted) memset(d->previous_dc, 0, sizeof d->previous_dc);
    while ((mcu = read_mcus(d, mcu, end, d->slots + jpeg->blocks_in_MCU)) < end) replenish(&d->stream);
  }
  return !is_damaged(&d->stream) && !d->stream.padded;
}

static void transform_batch(j_decompress_ptr jpeg, decoder* d, uint32_t mcu_row, uint32_t first_mcu, uint32_t size, JSAMPIMAGE planes) {
  for (int c = 0, index = 0; c < jpeg->comps_in_scan; ++c) {
    const jpeg_component_info* const component = jpeg->cur_comp_info[c];
    const uint32_t x = first_mcu * component->MCU_width, read = size * component->MCU_width, side = component->DCT_scaled_size;
    for (uint32_t y = mcu_row; y < mcu_row + component->MCU_height; ++y, index += kBatch * component->MCU_width) {
      const bool in_image = jpeg->input_iMCU_row * component->v_samp_factor + y < component->height_in_blocks;
      const uint32_t count = in_image ? MIN(read, component->width_in_blocks - x) : 0;
      transform_blocks(component, d->blocks + index, d->ends + index, count, planes[component->component_index] + side * y, side * x);
      if (count < read) memset(d->blocks + index + count, 0, (read - count) * sizeof *d->blocks);
    }
  }
}

// Lets upstream read past the rows that are done, and leaves it the rest.
static int hand_over(j_decompress_ptr jpeg, decoder* d, uint32_t mcu_rows_done, JSAMPIMAGE planes) {
  for (uint32_t i = 0; i < mcu_rows_done * jpeg->MCUs_per_row; ++i) jpeg->entropy->decode_mcu(jpeg, NULL);
  start_iMCU_row(jpeg);
  jpeg->coef->decompress_data = d->upstream;
  return d->upstream(jpeg, planes);
}

static int decompress_row(j_decompress_ptr jpeg, JSAMPIMAGE planes) {
  decoder* const d = jpeg->client_data;
  if (jpeg->input_iMCU_row == 0) start_scan(jpeg, d);
  const uint32_t first_row = jpeg->input_iMCU_row * most_mcu_rows(jpeg);
  for (uint32_t row = 0; row < MIN(most_mcu_rows(jpeg), jpeg->MCU_rows_in_scan - first_row); ++row) {
    for (uint32_t x = 0; x < jpeg->MCUs_per_row; x += kBatch) {
      const uint32_t size = MIN(kBatch, jpeg->MCUs_per_row - x);
      if (!read_batch(jpeg, d, size)) return hand_over(jpeg, d, first_row, planes);
      transform_batch(jpeg, d, row, x, size, planes);
    }
  }
  ++jpeg->output_iMCU_row;
  if (++jpeg->input_iMCU_row < jpeg->total_iMCU_rows) return JPEG_ROW_COMPLETED;
  jpeg->inputctl->finish_input_pass(jpeg);
  return JPEG_SCAN_COMPLETED;
}

void attach_sequential(j_decompress_ptr jpeg) {
  decoder* const d = jpeg->client_data = allocate(jpeg, sizeof *d);
  d->upstream = jpeg->coef->decompress_data;
  jpeg->coef->decompress_data = decompress_row;
}
