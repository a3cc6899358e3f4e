// Counts or writes one scan of a progressive JPEG, with the bytes of jcphuff.c, from the tokens of one component.

#include "components/kernels/mozjpeg/bit_writer.h"

// Upstream closes a run of ended blocks once it has put off more correction bits than this.
enum { kMostDeferredBits = 937 };

typedef struct {
  uint64_t bits;
  uint32_t count;
} corrections;

typedef struct {
  scan scan;
  alphabet symbols;
  bit_writer writer;
  int32_t previous_dc;
  uint32_t end_run, deferred_bits, deferred_blocks;
  corrections deferred[kMostDeferredBits + 1];
} scan_coder;

typedef struct {
  uint8_t position, negative;
  uint16_t magnitude;
} coefficient;

// Lists what is not zero in the scan's band and precision, without a branch on either. Returns the end of the list.
ALWAYS_INLINE coefficient* unpack(const token** tokens, scan s, coefficient* out) {
  const token* next = *tokens;
  uint32_t position = 0;
  for (token t; (t = *next++) > kEndOfFullBlock;) {
    position += t % 16 + 1;
    const uint32_t magnitude = t >> (kMagnitudeShift + s.shift);
    *out = (coefficient){(uint8_t)position, t & kNegative, (uint16_t)magnitude};
    out += (magnitude != 0) & (position - s.first <= (uint32_t)(s.last - s.first));
  }
  *tokens = next;
  return out;
}

ALWAYS_INLINE void put_corrections(encoder* e, bit_writer* w, bool counting, corrections c) {
  if (counting) return;
  if (c.count > 32) put_bits(e, w, (uint32_t)(c.bits >> 32), c.count - 32);
  put_bits(e, w, (uint32_t)c.bits, MIN(c.count, 32));
}

ALWAYS_INLINE void close_end_run(encoder* e, bit_writer* w, scan_coder* s, bool counting) {
  if (!s->end_run) return;
  const uint32_t length = size_of(s->end_run) - 1;
  put_symbol(e, w, &s->symbols, counting, end_run_symbol(s->end_run), s->end_run - (1u << length), length);
  for (uint32_t i = 0; i < s->deferred_blocks; ++i) put_corrections(e, w, counting, s->deferred[i]);
  s->end_run = s->deferred_bits = s->deferred_blocks = 0;
}

ALWAYS_INLINE void end_block_early(encoder* e, bit_writer* w, scan_coder* s, bool counting) {
  if (++s->end_run == kLongestEndRun || s->deferred_bits > kMostDeferredBits) close_end_run(e, w, s, counting);
}

ALWAYS_INLINE void code_band(encoder* e, bit_writer* w, scan_coder* s, bool counting, const coefficient* at, const coefficient* end) {
  uint32_t next = s->scan.first;
  if (at < end) close_end_run(e, w, s, counting);
  for (; at < end; next = at++->position + 1) {
    uint32_t run = at->position - next;
    for (; run >= 16; run -= 16) put_symbol(e, w, &s->symbols, counting, kSixteenZerosSymbol, 0, 0);
    const uint32_t size = size_of(at->magnitude);
    put_symbol(e, w, &s->symbols, counting, run << 4 | size, value_bits(at->magnitude, at->negative), size);
  }
  if (next <= s->scan.last) end_block_early(e, w, s, counting);
}

// A magnitude of one is new in this scan. Any other gives a correction bit, which waits for the next symbol.
ALWAYS_INLINE void refine_band(encoder* e, bit_writer* w, scan_coder* s, bool counting, const coefficient* at, const coefficient* end) {
  const coefficient* end_of_new = end;
  while (end_of_new > at && end_of_new[-1].magnitude != 1) --end_of_new;
  if (at < end_of_new) close_end_run(e, w, s, counting);

  corrections waiting = {0};
  uint32_t next = s->scan.first;
  for (uint32_t run = 0; at < end_of_new; next = at++->position + 1) {
    for (run += at->position - next; run >= 16; run -= 16) {
      put_symbol(e, w, &s->symbols, counting, kSixteenZerosSymbol, 0, 0);
      put_corrections(e, w, counting, waiting);
      waiting = (corrections){0};
    }
    if (at->magnitude == 1) {
      put_symbol(e, w, &s->symbols, counting, run << 4 | 1, !at->negative, 1);
      put_corrections(e, w, counting, waiting);
      waiting = (corrections){0};
      run = 0;
    } else {
      waiting = (corrections){waiting.bits << 1 | at->magnitude % 2, waiting.count + 1};
    }
  }
  if (next > s->scan.last) return;
  for (; at < end; ++at) waiting = (corrections){waiting.bits << 1 | at->magnitude % 2, waiting.count + 1};
  s->deferred[s->deferred_blocks] = waiting;
  s->deferred_blocks += waiting.count != 0;
  s->deferred_bits += waiting.count;
  end_block_early(e, w, s, counting);
}

ALWAYS_INLINE void code_strip(encoder* e, scan_coder* s, uint32_t strip, bool counting) {
  component* const c = &e->components[s->scan.component];
  fetch_record(e, c, strip);
  const uint32_t blocks = rows_in_strip(c, strip) * c->across;
  const token* tokens = c->blocks + blocks;
  const scan band = s->scan;
  bit_writer w = s->writer;
  for (uint32_t i = 0; i < blocks; ++i) {
    if (band.first == 0) {
      const int32_t dc = (int16_t)c->blocks[i];
      put_dc(e, &w, &s->symbols, counting, dc - s->previous_dc);
      s->previous_dc = dc;
    } else {
      coefficient list[64];
      const coefficient* const end = unpack(&tokens, band, list);
      if (band.refines) {
        refine_band(e, &w, s, counting, list, end);
      } else {
        code_band(e, &w, s, counting, list, end);
      }
    }
    if (!counting) make_room(e, &w);
  }
  if (strip + 1 == e->strips) close_end_run(e, &w, s, counting);
  s->writer = w;
}

NEVER_INLINE static void count_strip(encoder* e, scan_coder* s, uint32_t strip) { code_strip(e, s, strip, true); }

NEVER_INLINE static void write_strip(encoder* e, scan_coder* s, uint32_t strip) { code_strip(e, s, strip, false); }

static scan_coder* new_coder(scan s) {
  scan_coder* const coder = wasm_guard_calloc(1, sizeof *coder);
  coder->scan = s;
  return coder;
}

void optimize_table(encoder* e, scan s, JHUFF_TBL* table) {
  scan_coder* const coder = new_coder(s);
  for (uint32_t strip = 0; strip < e->strips; ++strip) count_strip(e, coder, strip);
  jpeg_gen_optimal_table(e->jpeg, table, coder->symbols.counts);
  wasm_guard_free(coder);
}

void write_scan(encoder* e, scan s, const JHUFF_TBL* table) {
  const j_compress_ptr jpeg = e->jpeg;
  const uint32_t number = e->components[s.component].table;
  scan_coder* const coder = new_coder(s);
  *huffman_table(e, s.first == 0, number) = *table;
  derive_codes(e, s.first == 0, number, &coder->symbols.codes);

  jpeg->comps_in_scan = 1;
  jpeg->cur_comp_info[0] = &jpeg->comp_info[s.component];
  jpeg->Ss = s.first;
  jpeg->Se = s.last;
  jpeg->Ah = s.refines ? s.shift + 1 : 0;
  jpeg->Al = s.shift;
  jpeg->marker->write_scan_header(jpeg);
  for (uint32_t strip = 0; strip < e->strips; ++strip) write_strip(e, coder, strip);
  finish_bits(e, coder->writer);
  wasm_guard_free(coder);
}
