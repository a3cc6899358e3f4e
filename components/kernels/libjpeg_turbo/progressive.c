// Reads the scans of a progressive image into upstream's arrays, in place of consume_data and jdphuff.c.
//
// Each block has a mask of its coefficients that are not zero. With it a refinement need not walk the block: a run
// indexes a list of the zeros, the correction bits on the way are taken at once, and all are applied at the end.
// Upstream's warnings about a bad code or missing data are errors here.

#include "components/kernels/libjpeg_turbo/huffman.h"

typedef struct {
  uint64_t* masks[MAX_COMPONENTS];
  int32_t previous_dc[MAX_COMPS_IN_SCAN];
  uint32_t end_run;
  uint8_t order[64];
  uint64_t set_bits[256];  // For each byte, the indices of its ones, a byte each.
  huffman_table tables[MAX_COMPS_IN_SCAN];
  bit_stream stream;
} decoder;

// Some MCUs of one row.
typedef struct {
  JBLOCKARRAY rows[MAX_COMPS_IN_SCAN];
  uint64_t* masks;
  uint32_t x, end;
} span;

// Each reads MCUs until the span ends or the stream needs replenishing, and returns the next column.
typedef uint32_t span_reader(j_decompress_ptr jpeg, decoder* d, const span* s);

static uint32_t read_dc(j_decompress_ptr jpeg, decoder* d, const span* s) {
  struct slot {
    JBLOCKROW blocks;
    const huffman_table* table;
    int32_t* previous;
    uint32_t pitch;
  } slots[D_MAX_BLOCKS_IN_MCU], *end = slots;
  for (int c = 0; c < jpeg->comps_in_scan; ++c) {
    const int width = jpeg->cur_comp_info[c]->MCU_width;
    for (int i = 0; i < jpeg->cur_comp_info[c]->MCU_blocks; ++i) {
      *end++ = (struct slot){s->rows[c][i / width] + i % width, &d->tables[c], &d->previous_dc[c], width};
    }
  }
  const uint32_t shift = jpeg->Al;
  const bool refines = jpeg->Ah;
  uint32_t position = d->stream.position, x = s->x;
  for (; x < s->end && position >= d->stream.limit; ++x) {
    for (const struct slot* slot = slots; slot < end; ++slot) {
      JCOEF* const dc = slot->blocks[x * slot->pitch];
      if (refines) {
        *dc |= (JCOEF)(peek(&d->stream, position--) >> 63 << shift);
      } else {
        const int32_t difference = read_dc_difference(slot->table, &d->stream, &position);
        if (__builtin_add_overflow(*slot->previous, difference, slot->previous)) d->stream.damaged = true;
        *dc = (JCOEF)((uint32_t)*slot->previous << shift);
      }
    }
  }
  d->stream.position = position;
  return x;
}

static uint32_t read_first_ac(j_decompress_ptr jpeg, decoder* d, const span* s) {
  const uint32_t before = jpeg->Ss - 1, last = jpeg->Se;
  const int32_t scale = 1 << jpeg->Al;
  uint32_t position = d->stream.position, x = s->x + d->end_run;
  while (x < s->end && position >= d->stream.limit) {
    band_state state = {.reached = before, .nonzero = s->masks[x]};
    state = read_band(d->tables, &d->stream, &position, state, last, scale, d->order, s->rows[0][0][x]);
    s->masks[x] = state.nonzero;
    x += 1 + state.end_run;
  }
  d->stream.position = position;
  d->end_run = x - MIN(x, s->end);
  return x - d->end_run;
}

// A block's correction bits, the first one highest.
typedef struct {
  uint64_t bits;
  uint32_t count;
} corrections;

// Reads on until there are `count`. Returns at least 31 of the bits after them.
ALWAYS_INLINE uint64_t read_corrections(const bit_stream* stream, uint32_t* position, corrections* c, uint32_t count) {
  enum { kMostAtOnce = kPeekedBits - 31 };
  uint32_t wanted = count - c->count;
  c->count = count;
  for (; __builtin_expect(wanted > kMostAtOnce, 0); wanted -= kMostAtOnce, *position -= kMostAtOnce) {
    c->bits = c->bits << kMostAtOnce | peek(stream, *position) >> (64 - kMostAtOnce);
  }
  const uint64_t bits = peek(stream, *position);
  c->bits = c->bits << wanted | bits >> 1 >> (63 - wanted);
  *position -= wanted;
  return bits << wanted;
}

// A one moves its coefficient away from zero, unless that already has the bit.
ALWAYS_INLINE void apply_corrections(const decoder* d, corrections c, uint64_t nonzero, int32_t unit, JCOEF* block) {
  for (uint64_t bits = c.bits << (-c.count & 63); bits; bits += bits, nonzero &= nonzero - 1) {
    JCOEF* const coefficient = block + d->order[__builtin_ctzll(nonzero)];
    const int32_t value = *coefficient, step = (int32_t)((int64_t)bits >> 63) & unit & ~value, sign = value >> 31;
    *coefficient = (JCOEF)(value + (step ^ sign) - sign);
  }
}

// Returns the end of the list.
ALWAYS_INLINE uint8_t* list_ones(const decoder* d, uint64_t mask, uint8_t* list) {
  UNROLLED for (uint32_t first = 0; first < 64; first += 8) {
    const uint32_t byte = mask >> first & 255;
    const uint64_t indices = d->set_bits[byte] + first * UINT64_C(0x0101010101010101);
    memcpy(list, &indices, sizeof indices);
    list += __builtin_popcount(byte);
  }
  return list;
}

// `passed` counts the band's zeros up to the last new coefficient. Every other position before that one is an old
// coefficient, and so has a correction bit.
static uint32_t read_refining_ac(j_decompress_ptr jpeg, decoder* d, const span* s) {
  const uint32_t first = jpeg->Ss, last = jpeg->Se;
  const uint64_t band = (UINT64_MAX << first) & (UINT64_MAX >> (kLast - last));
  const int32_t unit = 1 << jpeg->Al;
  bit_stream* const stream = &d->stream;
  uint32_t position = stream->position, end_run = d->end_run, x = s->x;
  for (; x < s->end && position >= stream->limit; ++x) {
    uint64_t mask = s->masks[x];
    const uint64_t old = mask & band;
    if (end_run && !old) {
      --end_run;
      continue;
    }
    JCOEF* const block = s->rows[0][0][x];
    corrections c = {0};
    int32_t stray = 0;
    if (end_run) {
      --end_run;
    } else {
      uint8_t zeros[64 + 8];
      const uint32_t zero_count = (uint32_t)(list_ones(d, band ^ old, zeros) - zeros);
      uint64_t bits = peek(stream, position);
      for (uint32_t passed = 0;;) {
        const entry e = decode(d->tables, stream, bits);
        position -= length_of(e);
        bits = rotate(bits, e);
        if (advance_of(e) == kEndOfBand) {
          end_run = end_run_of(bits, e);
          break;
        }
        // Sixteen zeros have no value bit, so they write a zero on a zero.
        const int32_t value = value_of(bits, e) * unit;
        passed += MIN(advance_of(e), 16);
        if (passed > zero_count) {
          stray = value;
          break;
        }
        const uint32_t target = zeros[passed - 1];
        block[d->order[target]] = (JCOEF)value;
        mask |= (uint64_t)mask_of(e) << target;
        bits = read_corrections(stream, &position, &c, target + 1 - first - passed);
        if (target == last) break;
      }
    }
    read_corrections(stream, &position, &c, (uint32_t)__builtin_popcountll(old));
    apply_corrections(d, c, old, unit, block);
    if (stray) {
      // Upstream puts a coefficient whose run is too long just past the band.
      const uint32_t target = MIN(last + 1, kLast);
      block[d->order[target]] = (JCOEF)stray;
      mask |= UINT64_C(1) << target;
    }
    s->masks[x] = mask;
  }
  stream->position = position;
  d->end_run = end_run;
  return x;
}

static void forget_history(decoder* d) {
  memset(d->previous_dc, 0, sizeof d->previous_dc);
  d->end_run = 0;
}

static void start_scan(j_decompress_ptr jpeg, decoder* d) {
  if (jpeg->Ss) build_table(jpeg, jpeg->Ah ? kRefiningAc : kFirstAc, jpeg->cur_comp_info[0]->ac_tbl_no, d->tables);
  for (int c = 0; !jpeg->Ss && !jpeg->Ah && c < jpeg->comps_in_scan; ++c) {
    build_table(jpeg, kDc, jpeg->cur_comp_info[c]->dc_tbl_no, &d->tables[c]);
  }
  forget_history(d);
  open_stream(jpeg, &d->stream);
}

static int consume_row(j_decompress_ptr jpeg) {
  decoder* const d = jpeg->client_data;
  if (jpeg->input_iMCU_row == 0) start_scan(jpeg, d);
  span_reader* const read = !jpeg->Ss ? read_dc : jpeg->Ah ? read_refining_ac : read_first_ac;
  span s = {.masks = d->masks[jpeg->cur_comp_info[0]->component_index]};
  if (jpeg->Ss) s.masks += first_mcu_row(jpeg) * jpeg->MCUs_per_row;
  for (int c = 0; c < jpeg->comps_in_scan; ++c) {
    const jpeg_component_info* const component = jpeg->cur_comp_info[c];
    const JDIMENSION height = component->v_samp_factor;
    const jvirt_barray_ptr array = jpeg->coef->coef_arrays[component->component_index];
    s.rows[c] = jpeg->mem->access_virt_barray((j_common_ptr)jpeg, array, jpeg->input_iMCU_row * height, height, TRUE);
  }
  for (uint32_t row = 0; row < mcu_rows(jpeg); ++row, ++s.rows[0], s.masks += jpeg->MCUs_per_row) {
    for (s.x = 0; s.x < jpeg->MCUs_per_row;) {
      bool restarted;
      s.end = s.x + begin_mcus(jpeg, &d->stream, jpeg->MCUs_per_row - s.x, &restarted);
      if (s.end == s.x) ERREXIT(jpeg, JWRN_HUFF_BAD_CODE);
      if (restarted) forget_history(d);
      while ((s.x = read(jpeg, d, &s)) < s.end) replenish(jpeg, &d->stream);
    }
  }
  if (is_damaged(&d->stream)) ERREXIT(jpeg, JWRN_HUFF_BAD_CODE);
  jpeg->master->last_good_iMCU_row = jpeg->input_iMCU_row;
  return finish_row(jpeg);
}

void attach_progressive(j_decompress_ptr jpeg) {
  decoder* const d = jpeg->client_data = allocate(jpeg, sizeof *d);
  for (int c = 0; c < jpeg->num_components; ++c) {
    d->masks[c] = allocate(jpeg, sizeof(uint64_t) * jpeg->comp_info[c].width_in_blocks * jpeg->comp_info[c].height_in_blocks);
  }
  for (int i = 0; i <= kLast; ++i) d->order[i] = (uint8_t)jpeg_natural_order[i];
  for (uint32_t byte = 1; byte < 256; ++byte) d->set_bits[byte] = d->set_bits[byte & (byte - 1)] << 8 | (uint64_t)__builtin_ctz(byte);
  jpeg->coef->consume_data = consume_row;
}
