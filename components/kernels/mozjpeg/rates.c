// The first pass: counts the symbols that plain rounding would give, and prices each by a Huffman code for those counts.
//
// As upstream does, it takes each component alone and in raster order. A progressive image counts runs of ended blocks,
// gives every symbol a code, and prices DC by the standard's table.

#include <math.h>

#include "components/kernels/mozjpeg/encoder.h"

typedef struct {
  symbol_counts dc, ac;
  int32_t previous_dc;
  uint32_t end_run, longest_end_run;
} tally;

static void close_end_run(tally* t) {
  if (t->end_run) ++t->ac[end_run_symbol(t->end_run)];
  t->end_run = 0;
}

NEVER_INLINE static void count_group(const component* c, const block_group* group, uint32_t count, tally* t) {
  long long_runs = 0;
  for (uint32_t lane = 0; lane < count; ++lane) {
    const int32_t raw_dc = group->values[0][lane], magnitude = (int32_t)quantize(c->quantizers, abs(raw_dc));
    const int32_t dc = raw_dc < 0 ? -magnitude : magnitude;
    ++t->dc[size_of(abs(dc - t->previous_dc))];
    t->previous_dc = dc;

    uint64_t nonzero = group->nonzero[lane];
    if (t->end_run && nonzero) close_end_run(t);
    if (!(nonzero >> kLast) && ++t->end_run == t->longest_end_run) close_end_run(t);
    for (uint32_t next = 1; nonzero; nonzero &= nonzero - 1) {
      const uint32_t position = (uint32_t)__builtin_ctzll(nonzero), run = position - next;
      const quantizer* const q = c->quantizers + position;
      ++t->ac[run % 16 << 4 | size_of(quantize(q, abs(group->values[q->index][lane])))];
      long_runs += run / 16;
      next = position + 1;
    }
  }
  t->ac[kSixteenZerosSymbol] += long_runs;
}

static float rate_of(const c_derived_tbl* codes, uint32_t run, uint32_t size) {
  const uint32_t length = codes->ehufsi[run % 16 << 4 | size], skip = codes->ehufsi[kSixteenZerosSymbol];
  return length && (run < 16 || skip) ? (float)(length + size + run / 16 * skip) : INFINITY;
}

static void price_ac(component* c, const c_derived_tbl* codes) {
  c->end_of_block_rate = codes->ehufsi[kEndOfBlockSymbol];
  for (uint32_t size = 1; size <= kLargestSize; ++size) {
    float longer = INFINITY;
    for (uint32_t run = kLast; run-- > 0;) {
      const ac_rate* const below = &c->ac_rates[size - 1][run];
      const float bits = rate_of(codes, run, size);
      const float smaller = size == 1 ? INFINITY : MIN(MIN(below->bits, below->least_if_longer), below->least_if_smaller);
      c->ac_rates[size][run] = (ac_rate){bits, longer, smaller, 0};
      longer = MIN(longer, bits);
    }
  }
}

static void price_dc(component* c, const c_derived_tbl* codes) {
  for (int32_t difference = -kDcReach; difference < kDcReach; ++difference) {
    const uint32_t size = size_of(abs(difference));
    c->dc_rates[kDcReach + difference] = (float)(size + codes->ehufsi[size]);
  }
}

void estimate_rates(encoder* e) {
  const bool progressive = e->jpeg->progressive_mode;
  tally tallies[kComponents] = {0};
  for (int i = 0; i < kComponents; ++i) {
    tallies[i].longest_end_run = progressive ? kLongestEndRun : 1;
    for (int symbol = 0; progressive && symbol < 256; ++symbol) tallies[i].ac[symbol] = symbol % 16 < 12;
  }

  for (uint32_t strip = 0; strip < e->strips; ++strip) {
    load_strip(e, strip);
    for (int i = 0; i < kComponents; ++i) {
      const component* const c = &e->components[i];
      for (uint32_t row = 0; row < rows_in_strip(c, strip); ++row) {
        for (uint32_t x = 0; x < c->across; x += kLanes) {
          block_group group;
          transform_group(c, row, x, &group);
          count_group(c, &group, MIN(kLanes, c->across - x), &tallies[i]);
        }
      }
    }
  }

  for (int i = 0; i < kComponents; ++i) {
    component* const c = &e->components[i];
    c_derived_tbl codes;
    close_end_run(&tallies[i]);
    jpeg_gen_optimal_table(e->jpeg, huffman_table(e, false, c->table), tallies[i].ac);
    derive_codes(e, false, c->table, &codes);
    price_ac(c, &codes);
    if (!progressive) jpeg_gen_optimal_table(e->jpeg, huffman_table(e, true, c->table), tallies[i].dc);
    derive_codes(e, true, c->table, &codes);
    price_dc(c, &codes);
  }
}
