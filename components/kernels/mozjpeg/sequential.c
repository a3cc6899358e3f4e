// Writes the one interleaved scan of a sequential JPEG, with the bytes of jchuff.c.
//
// A token is the index into a table of its code and value bits together, so an AC coefficient takes one look-up.

#include "components/kernels/mozjpeg/bit_writer.h"

enum { kLengthBits = 5 };

typedef struct {
  alphabet dc[2];
  uint32_t* token_codes[2];  // The bits << kLengthBits | their length.
  int32_t previous_dc[kComponents];
  bit_writer writer;
} sequential_scan;

ALWAYS_INLINE void code_strip(encoder* e, uint32_t strip, sequential_scan* s, bool counting) {
  static const token kNoTokens[] = {kEndOfBlock};
  // One for each block of an MCU. An MCU's blocks past the image repeat the DC before them, and have no AC.
  struct slot {
    const token** tokens;
    const int16_t* dc;
    int32_t* previous_dc;
    uint32_t table, mcus, pitch;
  } slots[6], *end = slots;
  const token* cursors[kComponents][2];
  for (int i = 0; i < kComponents; ++i) {
    const component* const c = &e->components[i];
    const uint32_t pitch = e->jpeg->comp_info[i].h_samp_factor;
    for (uint32_t row = 0; row < c->rows_per_strip; ++row) {
      cursors[i][row] = c->blocks + c->records[strip].tokens[row];
      for (uint32_t x = 0; x < pitch; ++x) {
        const uint32_t mcus = row < rows_in_strip(c, strip) ? divide_up(c->across - x, pitch) : 0;
        const int16_t* const dc = (const int16_t*)c->blocks + row * c->across + x;
        *end++ = (struct slot){&cursors[i][row], dc, &s->previous_dc[i], c->table, mcus, pitch};
      }
    }
  }

  bit_writer w = s->writer;
  for (uint32_t mcu = 0; mcu < e->components[1].across; ++mcu) {
    for (const struct slot* slot = slots; slot < end; ++slot) {
      const bool is_real = mcu < slot->mcus;
      const int32_t dc = is_real ? slot->dc[mcu * slot->pitch] : *slot->previous_dc;
      put_dc(e, &w, &s->dc[slot->table], counting, dc - *slot->previous_dc);
      *slot->previous_dc = dc;
      if (counting) {
        // The trellis has counted the tokens of the real blocks.
        if (!is_real) ++e->ac_counts[slot->table][kEndOfBlockSymbol];
        continue;
      }
      const uint32_t* const codes = s->token_codes[slot->table];
      const token* next = is_real ? *slot->tokens : kNoTokens;
      token t;
      do {
        const uint32_t code = codes[t = *next++];
        put_bits(e, &w, code >> kLengthBits, code % (1 << kLengthBits));
      } while (t > kEndOfFullBlock);
      if (is_real) *slot->tokens = next;
      make_room(e, &w);
    }
  }
  s->writer = w;
}

NEVER_INLINE static void count_strip(encoder* e, uint32_t strip, void* scan) { code_strip(e, strip, scan, true); }

NEVER_INLINE static void write_strip(encoder* e, uint32_t strip, sequential_scan* s) { code_strip(e, strip, s, false); }

static uint32_t* make_token_codes(const c_derived_tbl* codes) {
  uint32_t largest_size = 0;
  for (uint32_t symbol = 0; symbol < 256; ++symbol) largest_size = MAX(largest_size, codes->ehufsi[symbol] ? symbol % 16 : 0);
  const uint32_t count = 1u << (largest_size + kMagnitudeShift);
  uint32_t* const table = wasm_guard_malloc(count * sizeof *table);
  for (uint32_t t = 0; t < count; ++t) {
    const uint32_t magnitude = t >> kMagnitudeShift, size = size_of(magnitude), symbol = t % 16 << 4 | size;
    table[t] = (codes->ehufco[symbol] << size | value_bits(magnitude, t & kNegative)) << kLengthBits | (codes->ehufsi[symbol] + size);
  }
  table[kEndOfFullBlock] = 0;
  return table;
}

void write_sequential(encoder* e) {
  const j_compress_ptr jpeg = e->jpeg;
  sequential_scan s = {0};
  quantize_image(e, count_strip, &s);
  for (uint32_t table = 0; table < 2; ++table) {
    c_derived_tbl ac_codes;
    jpeg_gen_optimal_table(jpeg, huffman_table(e, true, table), s.dc[table].counts);
    jpeg_gen_optimal_table(jpeg, huffman_table(e, false, table), e->ac_counts[table]);
    derive_codes(e, true, table, &s.dc[table].codes);
    derive_codes(e, false, table, &ac_codes);
    s.token_codes[table] = make_token_codes(&ac_codes);
  }

  jpeg->comps_in_scan = kComponents;
  for (int i = 0; i < kComponents; ++i) jpeg->cur_comp_info[i] = &jpeg->comp_info[i];
  jpeg->Ss = jpeg->Ah = jpeg->Al = 0;
  jpeg->Se = kLast;
  jpeg->marker->write_frame_header(jpeg);
  jpeg->marker->write_scan_header(jpeg);
  memset(s.previous_dc, 0, sizeof s.previous_dc);
  for (uint32_t strip = 0; strip < e->strips; ++strip) {
    for (int i = 0; i < kComponents; ++i) fetch_record(e, &e->components[i], strip);
    write_strip(e, strip, &s);
  }
  finish_bits(e, s.writer);
}
