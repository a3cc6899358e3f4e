// The second pass: quantizes each strip, and keeps the result until the Huffman tables are known.
//
// The records are kept in the destination's free space, at its far end, so they need no memory of their own. A record
// that found no room there, or that the output has since reached, is computed again. That takes noise at a high quality.

#include "components/kernels/mozjpeg/encoder.h"

// A DC coefficient, 63 tokens and the end.
enum { kMostPerBlock = 65 };

void allocate_records(encoder* e) {
  for (component* c = e->components; c < e->components + kComponents; ++c) {
    c->blocks = wasm_guard_malloc(sizeof *c->blocks * kMostPerBlock * c->across * c->rows_per_strip);
    c->records = wasm_guard_calloc(e->strips, sizeof *c->records);
  }
  e->dc_nodes = wasm_guard_malloc(sizeof *e->dc_nodes * (e->components[0].across + 1));
}

static void compute_record(encoder* e, component* c, uint32_t strip) {
  load_strip(e, strip);
  record* const r = &c->records[strip];
  const uint32_t rows = rows_in_strip(c, strip);
  r->length = rows * c->across;
  for (uint32_t row = 0; row < rows; ++row) {
    // The trellis gives tokens last first.
    token* const end = c->blocks + r->length + (kMostPerBlock - 1) * c->across;
    token* start = end;
    for (uint32_t x = divide_up(c->across, kLanes) * kLanes; x > 0;) {
      block_group group;
      transform_group(c, row, x -= kLanes, &group);
      start = choose_ac(c, &group, MIN(kLanes, c->across - x), start, e->ac_counts[c->table], e->dc_nodes + 1 + x);
    }
    memmove(c->blocks + r->length, start, (size_t)(end - start) * sizeof *start);
    r->tokens[row] = r->length;
    r->length += (uint32_t)(end - start);

    // Upstream begins each strip from a DC of zero.
    int16_t* const dc = (int16_t*)c->blocks + row * c->across;
    choose_dc(c, e->dc_nodes + 1, row ? dc[-1] : 0, dc);
  }
}

void quantize_image(encoder* e, void (*after_strip)(encoder*, uint32_t strip, void* argument), void* argument) {
  uint8_t* const space = e->output->next_output_byte;
  const size_t room = e->output->free_in_buffer;
  size_t used = 0;
  for (uint32_t strip = 0; strip < e->strips; ++strip) {
    for (component* c = e->components; c < e->components + kComponents; ++c) {
      compute_record(e, c, strip);
      record* const r = &c->records[strip];
      const size_t size = r->length * sizeof *c->blocks;
      r->is_kept = size <= room - used;
      if (!r->is_kept) continue;
      r->offset = used;
      memcpy(space + used, c->blocks, size);
      used += size;
    }
    if (after_strip) after_strip(e, strip, argument);
  }
  e->kept = memmove(space + room - used, space, used);
}

void fetch_record(encoder* e, component* c, uint32_t strip) {
  const record* const r = &c->records[strip];
  if (r->is_kept && e->kept + r->offset >= e->output->next_output_byte) {
    memcpy(c->blocks, e->kept + r->offset, r->length * sizeof *c->blocks);
  } else {
    compute_record(e, c, strip);
  }
}
