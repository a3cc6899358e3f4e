// Decodes a progressive image in place of consume_data, decompress_data and jdphuff.c, and holds only one row of MCUs.
// While upstream reads the markers, each scan is only noted. Then each row takes its part of every scan in turn.
//
// Each block has a mask of its coefficients that are not zero. With it a refinement need not walk the block: a run
// indexes a list of the zeros, the correction bits on the way are taken at once, and all are applied at the end.
// Upstream's warnings about a bad code, missing data or a wrong restart are errors here.

#include "components/kernels/libjpeg_turbo/huffman.h"
#include "components/kernels/libjpeg_turbo/idct.h"

// A component's blocks in the current iMCU row.
typedef struct {
  coefficients* blocks;
  uint64_t* masks;
  uint32_t pitch;
} strip;

typedef struct scan {
  struct scan* next;
  const jpeg_component_info* components[MAX_COMPS_IN_SCAN];
  uint32_t component_count, mcus_per_row, mcu_rows;
  uint32_t first, last, shift;  // Its band, and the bit down to which it codes.
  bool refines;
  scan_source source;
  bit_stream* stream;
  int32_t previous_dc[MAX_COMPS_IN_SCAN];
  uint32_t end_run;
  huffman_table tables[];
} scan;

typedef struct {
  uint64_t set_bits[256];  // For each byte, the indices of its ones, a byte each.
  scan *scans, **last_link;
  strip strips[MAX_COMPONENTS];
  uint8_t* ends;
} decoder;

// Each reads the MCUs from `x` until `end`, or until the stream needs replenishing, and returns the next one.
// In a scan of one component, they count on through the rows of its strip.
typedef uint32_t span_reader(const decoder* d, scan* s, uint32_t x, uint32_t end);

static const strip* strip_of(const decoder* d, const jpeg_component_info* component) { return &d->strips[component->component_index]; }

static uint32_t read_dc(const decoder* d, scan* s, uint32_t x, uint32_t end) {
  struct slot {
    coefficients* blocks;
    const huffman_table* table;
    int32_t* previous;
    uint32_t pitch;
  } slots[D_MAX_BLOCKS_IN_MCU], *slots_end = slots;
  for (uint32_t c = 0; c < s->component_count; ++c) {
    const strip* const in = strip_of(d, s->components[c]);
    const bool alone = s->component_count == 1;
    const int width = alone ? 1 : s->components[c]->h_samp_factor, height = alone ? 1 : s->components[c]->v_samp_factor;
    ROLLED for (int i = 0; i < width * height; ++i) {
      *slots_end++ = (struct slot){in->blocks + i / width * in->pitch + i % width, &s->tables[c], &s->previous_dc[c], width};
    }
  }
  bit_stream* const stream = s->stream;
  const uint32_t shift = s->shift;
  const bool refines = s->refines;
  cursor at = {stream->position, peek(stream, stream->position)};
  for (; x < end && at.position >= stream->limit; ++x) {
    for (const struct slot* slot = slots; slot < slots_end; ++slot) {
      JCOEF* const dc = slot->blocks[x * slot->pitch].values;
      if (refines) {
        *dc |= (JCOEF)(peek(stream, at.position--) >> 63 << shift);
      } else {
        const entry e = take_symbol(slot->table, stream, &at);
        if (__builtin_add_overflow(*slot->previous, value_of(at.bits, e), slot->previous)) stream->damaged = true;
        *dc = (JCOEF)((uint32_t)*slot->previous << shift);
      }
    }
  }
  stream->position = at.position;
  return x;
}

// How many more blocks an end-of-band symbol ends.
static inline uint32_t end_run_of(uint64_t rotated, entry e) { return mask_of(e) + ((uint32_t)rotated & mask_of(e)); }

// Reads the coefficients after `reached` and up to `last`, times `scale`, and returns how many more blocks it has ended.
// As upstream does, it lets a damaged run pass `last`.
ALWAYS_INLINE uint32_t read_band(const huffman_table* table, bit_stream* s, uint32_t* position, uint32_t reached, uint32_t last,
                                 int32_t scale, const uint8_t* order, int16_t* block, uint64_t* nonzero) {
  for (;;) {
    uint64_t bits = peek(s, *position);
    entry e;
    UNROLLED for (int i = 0; i < kSymbolsPerPeek; ++i) {
      e = look_up(table, bits);
      if (reached + advance_of(e) >= last) goto unusual;
      reached += advance_of(e);
      *position -= length_of(e);
      bits = rotate(bits, e);
      block[order[reached]] = (int16_t)(value_of(bits, e) * scale);
      *nonzero |= UINT64_C(1) << reached;
    }
    continue;

  unusual:
    if (__builtin_expect(advance_of(e) == kUnlisted, 0)) e = search(table, s, bits = peek(s, *position));
    *position -= length_of(e);
    bits = rotate(bits, e);
    if (advance_of(e) == kEndOfBand) return end_run_of(bits, e);
    reached = MIN(reached + (advance_of(e) == kSixteenZeros ? 16 : advance_of(e)), kLast);
    if (advance_of(e) != kSixteenZeros) {
      const int16_t value = block[order[reached]] = (int16_t)(value_of(bits, e) * scale);
      *nonzero = (*nonzero & ~(UINT64_C(1) << reached)) | (uint64_t)(value != 0) << reached;
    }
    if (reached >= last) return 0;
  }
}

static uint32_t read_first_ac(const decoder* d, scan* s, uint32_t x, uint32_t end) {
  const strip in = *strip_of(d, s->components[0]);
  const uint8_t* const order = order_of(s->components[0]);
  const uint32_t before = s->first - 1, last = s->last;
  const int32_t scale = 1 << s->shift;
  bit_stream* const stream = s->stream;
  uint32_t position = stream->position;
  for (x += s->end_run; x < end && position >= stream->limit;) {
    uint64_t mask = in.masks[x];
    const uint32_t end_run = read_band(s->tables, stream, &position, before, last, scale, order, in.blocks[x].values, &mask);
    in.masks[x] = mask;
    x += 1 + end_run;
  }
  stream->position = position;
  s->end_run = x - MIN(x, end);
  return x - s->end_run;
}

// A block's correction bits, the first one highest.
typedef struct {
  uint64_t bits;
  uint32_t count;
} corrections;

// Moves `count` bits from the top of `bits` to the corrections. Returns the rest.
ALWAYS_INLINE uint64_t move_bits(uint64_t bits, uint32_t count, corrections* c) {
  const uint64_t rotated = rotate(bits, count);
  c->bits = (c->bits ^ bits) << count ^ rotated;
  return rotated;
}

// Reads on until there are `count`. `at` has what is left of a peek after one symbol.
ALWAYS_INLINE void read_corrections(const bit_stream* stream, cursor* at, corrections* c, uint32_t count) {
  enum { kLongestSymbol = 17, kMostAtOnce = kPeekedBits - kLongestSymbol - kLookahead };
  uint32_t wanted = count - c->count;
  c->count = count;
  ROLLED for (; __builtin_expect(wanted > kMostAtOnce, 0); wanted -= kMostAtOnce) {
    move_bits(at->bits, kMostAtOnce, c);
    at->bits = peek(stream, at->position -= kMostAtOnce);
  }
  *at = (cursor){at->position - wanted, move_bits(at->bits, wanted, c)};
}

// A one moves its coefficient away from zero, unless that already has the bit.
ALWAYS_INLINE void apply_corrections(const uint8_t* order, corrections c, uint64_t nonzero, int32_t unit, JCOEF* block) {
  ROLLED for (uint64_t bits = c.bits << (-c.count & 63); bits; bits += bits, nonzero &= nonzero - 1) {
    JCOEF* const coefficient = block + order[__builtin_ctzll(nonzero)];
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
static uint32_t read_refining_ac(const decoder* d, scan* s, uint32_t x, uint32_t end) {
  const strip in = *strip_of(d, s->components[0]);
  const uint8_t* const order = order_of(s->components[0]);
  const uint32_t first = s->first, last = s->last;
  const uint64_t band = (UINT64_MAX << first) & (UINT64_MAX >> (kLast - last));
  const int32_t unit = 1 << s->shift;
  bit_stream* const stream = s->stream;
  uint32_t end_run = s->end_run;
  cursor at = {stream->position, peek(stream, stream->position)};
  for (; x < end && at.position >= stream->limit; ++x) {
    uint64_t mask = in.masks[x];
    const uint64_t old = mask & band;
    if (end_run && !old) {
      --end_run;
      continue;
    }
    JCOEF* const block = in.blocks[x].values;
    corrections c = {0};
    int32_t stray = 0;
    if (end_run) {
      --end_run;
    } else {
      uint8_t zeros[64 + 8];
      const uint32_t zero_count = (uint32_t)(list_ones(d, band ^ old, zeros) - zeros);
      for (uint32_t passed = 0;;) {
        const uint64_t bits = peek(stream, at.position);
        entry e = look_up(s->tables, at.bits);
        if (passed + advance_of(e) > zero_count) {
          if (__builtin_expect(advance_of(e) == kUnlisted, 0)) e = search(s->tables, stream, bits);
          if (passed + advance_of(e) > zero_count) {
            at.position -= length_of(e);
            if (advance_of(e) == kEndOfBand) {
              end_run = end_run_of(rotate(bits, e), e);
            } else {
              stray = value_of(rotate(bits, e), e) * unit;
            }
            break;
          }
        }
        at = (cursor){at.position - length_of(e), rotate(bits, e)};
        passed += advance_of(e);
        const uint32_t target = zeros[passed - 1];
        // Sixteen zeros have no value bit, so they write a zero on a zero.
        block[order[target]] = (JCOEF)((2 * ((uint32_t)at.bits & mask_of(e)) - mask_of(e)) * unit);
        mask |= (uint64_t)mask_of(e) << target;
        read_corrections(stream, &at, &c, target + 1 - first - passed);
        if (target == last) break;
      }
    }
    at.bits = peek(stream, at.position);
    read_corrections(stream, &at, &c, (uint32_t)__builtin_popcountll(old));
    apply_corrections(order, c, old, unit, block);
    if (stray) {
      // Upstream puts a coefficient whose run is too long just past the band.
      const uint32_t target = MIN(last + 1, kLast);
      block[order[target]] = (JCOEF)stray;
      mask |= UINT64_C(1) << target;
    }
    in.masks[x] = mask;
  }
  stream->position = at.position;
  s->end_run = end_run;
  return x;
}

SMALL static int note_scan(j_decompress_ptr jpeg) {
  decoder* const d = jpeg->client_data;
  scan* const s = *d->last_link = allocate(jpeg, sizeof *s + jpeg->comps_in_scan * sizeof *s->tables);
  d->last_link = &s->next;
  s->component_count = jpeg->comps_in_scan;
  s->mcus_per_row = jpeg->MCUs_per_row;
  s->mcu_rows = jpeg->MCU_rows_in_scan;
  s->first = jpeg->Ss;
  s->last = jpeg->Se;
  s->shift = jpeg->Al;
  s->refines = jpeg->Ah;
  s->source = source_of_scan(jpeg);
  for (int c = 0; c < jpeg->comps_in_scan; ++c) {
    const jpeg_component_info* const component = s->components[c] = jpeg->cur_comp_info[c];
    if (s->first) build_table(jpeg, s->refines ? kRefiningAc : kFirstAc, component->ac_tbl_no, &s->tables[c]);
    if (!s->first && !s->refines) build_table(jpeg, kDc, component->dc_tbl_no, &s->tables[c]);
  }
  pass_over_scan(jpeg);
  return JPEG_SCAN_COMPLETED;
}

// Returns whether the scan's part of the iMCU row is sound.
static bool read_strips(const decoder* d, scan* s, uint32_t imcu_row) {
  span_reader* const read = !s->first ? read_dc : s->refines ? read_refining_ac : read_first_ac;
  const uint32_t rows = s->component_count == 1 ? s->components[0]->v_samp_factor : 1;
  for (uint32_t row = 0; row < MIN(rows, s->mcu_rows - imcu_row * rows); ++row) {
    for (uint32_t x = row * strip_of(d, s->components[0])->pitch, row_end = x + s->mcus_per_row; x < row_end;) {
      bool restarted;
      const uint32_t end = x + begin_mcus(s->stream, row_end - x, &restarted);
      if (end == x) return false;
      if (restarted) {
        memset(s->previous_dc, 0, sizeof s->previous_dc);
        s->end_run = 0;
      }
      while ((x = read(d, s, x, end)) < end) replenish(s->stream);
    }
  }
  return !is_damaged(s->stream);
}

static void transform_strip(const decoder* d, const jpeg_component_info* component, uint32_t imcu_row, JSAMPARRAY plane) {
  const strip* const in = strip_of(d, component);
  const uint32_t rows = component->v_samp_factor, count = component->width_in_blocks;
  for (uint32_t row = 0; row < MIN(rows, component->height_in_blocks - imcu_row * rows); ++row) {
    uint64_t* const masks = in->masks + row * in->pitch;
    uint8_t* const ends = d->ends;
    ROLLED for (uint32_t x = 0; x < count; ++x) ends[x] = (uint8_t)(kLast - __builtin_clzll(masks[x] | 1));
    memset(masks, 0, count * sizeof *masks);
    transform_blocks(component, in->blocks + row * in->pitch, ends, count, plane + row * component->DCT_scaled_size, 0);
  }
}

static int decompress_row(j_decompress_ptr jpeg, JSAMPIMAGE planes) {
  const decoder* const d = jpeg->client_data;
  for (scan* s = d->scans; s; s = s->next) {
    if (!s->stream) open_stream(s->stream = allocate(jpeg, sizeof *s->stream), s->source);
    if (!read_strips(d, s, jpeg->output_iMCU_row)) ERREXIT(jpeg, JWRN_HUFF_BAD_CODE);
  }
  for (int c = 0; c < jpeg->num_components; ++c) transform_strip(d, &jpeg->comp_info[c], jpeg->output_iMCU_row, planes[c]);
  return ++jpeg->output_iMCU_row < jpeg->total_iMCU_rows ? JPEG_ROW_COMPLETED : JPEG_SCAN_COMPLETED;
}

SMALL void attach_progressive(j_decompress_ptr jpeg) {
  decoder* const d = jpeg->client_data = allocate(jpeg, sizeof *d);
  d->last_link = &d->scans;
  d->ends = allocate(jpeg, jpeg->image_width / DCTSIZE + 1);
  for (int c = 0; c < jpeg->num_components; ++c) {
    const jpeg_component_info* const component = &jpeg->comp_info[c];
    const uint32_t pitch = (uint32_t)jround_up(component->width_in_blocks, component->h_samp_factor), count = pitch * component->v_samp_factor;
    d->strips[c] = (strip){allocate(jpeg, count * sizeof(coefficients)), allocate(jpeg, count * sizeof(uint64_t)), pitch};
  }
  for (uint32_t byte = 1; byte < 256; ++byte) d->set_bits[byte] = d->set_bits[byte & (byte - 1)] << 8 | (uint64_t)__builtin_ctz(byte);
  jpeg->coef->consume_data = note_scan;
  jpeg->coef->decompress_data = decompress_row;
}
