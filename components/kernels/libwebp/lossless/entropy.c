// The statistics of two histograms' sum, over its runs of equal counts, with upstream's results.
//
// Upstream tests each count against the one before, a branch that cannot be predicted. Here
// vector compares mark the starts of runs in a bit mask, and the loop visits only those.

#include "components/kernels/libwebp/lossless/lanes.h"
#include "components/kernels/libwebp/lossless/tile_entropy.h"
#include "src/dsp/lossless.h"
#include "src/dsp/lossless_common.h"
#include "src/enc/histogram_enc.h"

typedef struct {
  uint64_t entropy;
  uint32_t sum, largest, last_nonzero, nonzeros;
  uint32_t long_runs, long_length;  // Of zeros too.
  uint32_t long_nonzero_runs, long_nonzero_length;
} totals;

ALWAYS_INLINE void add_run(totals* t, uint32_t count, uint32_t start, uint32_t length) {
  const uint32_t is_long = length > 3, nonzero = count ? UINT32_MAX : 0;
  t->entropy += VP8LFastSLog2(count) * length;
  t->sum += count * length;
  t->largest = count > t->largest ? count : t->largest;
  t->last_nonzero = count ? start : t->last_nonzero;
  t->nonzeros += length & nonzero;
  t->long_runs += is_long;
  t->long_length += length & -is_long;
  t->long_nonzero_runs += is_long & nonzero;
  t->long_nonzero_length += length & -is_long & nonzero;
}

static inline v128_t sums(const uint32_t* x, const uint32_t* y) { return wasm_i32x4_add(wasm_v128_load(x), wasm_v128_load(y)); }

static inline v128_t changes(const uint32_t* x, const uint32_t* y) { return wasm_i32x4_ne(sums(x, y), sums(x - 1, y - 1)); }

static void combined_entropy(const uint32_t x[], const uint32_t y[], int size, VP8LBitEntropy* WEBP_RESTRICT const entropy,
                             VP8LStreaks* WEBP_RESTRICT const streaks) {
  const uint32_t end = (uint32_t)size;
  totals t = {.last_nonzero = VP8L_NON_TRIVIAL_SYM};
  uint32_t start = 0;
  for (uint32_t at = 1; at < end; at += 16) {
    uint32_t starts = 0;
    if (end - at >= 16) {
      starts = lane_bits(changes(x + at, y + at), changes(x + at + 4, y + at + 4),
                         changes(x + at + 8, y + at + 8), changes(x + at + 12, y + at + 12));
    } else {
      for (uint32_t i = at; i < end; ++i) starts |= (uint32_t)(x[i] + y[i] != x[i - 1] + y[i - 1]) << (i - at);
    }
    for (; starts; starts &= starts - 1) {
      const uint32_t next = at + (uint32_t)__builtin_ctz(starts);
      add_run(&t, x[start] + y[start], start, next - start);
      start = next;
    }
  }
  add_run(&t, x[start] + y[start], start, end - start);

  const uint32_t long_zeros = t.long_length - t.long_nonzero_length;
  *entropy = (VP8LBitEntropy){VP8LFastSLog2(t.sum) - t.entropy, t.sum, (int)t.nonzeros, t.largest, t.last_nonzero};
  *streaks = (VP8LStreaks){
      .counts = {(int)(t.long_runs - t.long_nonzero_runs), (int)t.long_nonzero_runs},
      .streaks = {{(int)(end - t.nonzeros - long_zeros), (int)long_zeros},
                  {(int)(t.nonzeros - t.long_nonzero_length), (int)t.long_nonzero_length}},
  };
}

void __real_VP8LEncDspInit(void);

void __wrap_VP8LEncDspInit(void) {
  __real_VP8LEncDspInit();
  VP8LGetCombinedEntropyUnrefined = combined_entropy;
  VP8LCombinedShannonEntropy = webp_tile_entropy;
}
