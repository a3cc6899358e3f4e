// The entropy of a tile's histogram and of its sum with that of all tiles before, with upstream's results.
//
// Upstream takes a logarithm for each symbol of either. But it tries dozens of tiles against one sum of earlier
// ones, so the logarithms of that are kept, and only the tile's few symbols are visited.

#include "components/kernels/libwebp/lossless/tile_entropy.h"

#include "components/kernels/libwebp/lossless/lanes.h"
#include "src/dsp/lossless.h"
#include "src/dsp/lossless_common.h"

enum { kSymbols = 256, kChannels = 4 };

// It is checked against the histogram at each use, so any earlier content is harmless.
typedef struct {
  uint32_t counts[kSymbols];
  uint64_t terms[kSymbols], sum_of_terms;
  uint32_t total;
} remembered;

static inline v128_t differ(const uint32_t* a, const uint32_t* b) { return wasm_i32x4_ne(wasm_v128_load(a), wasm_v128_load(b)); }

static inline uint32_t sixteen_differ(const uint32_t* a, const uint32_t* b) {
  return lane_bits(differ(a, b), differ(a + 4, b + 4), differ(a + 8, b + 8), differ(a + 12, b + 12));
}

static void bring_up_to_date(remembered* r, const uint32_t* counts) {
  for (uint32_t at = 0; at < kSymbols; at += 16) {
    for (uint32_t changed = sixteen_differ(counts + at, r->counts + at); changed; changed &= changed - 1) {
      const uint32_t i = at + (uint32_t)__builtin_ctz(changed);
      const uint64_t term = VP8LFastSLog2(counts[i]);
      r->total += counts[i] - r->counts[i];
      r->sum_of_terms += term - r->terms[i];
      r->counts[i] = counts[i];
      r->terms[i] = term;
    }
  }
}

uint64_t webp_tile_entropy(const uint32_t tile[kSymbols], const uint32_t earlier[kSymbols]) {
  static const uint32_t kNone[16];
  static remembered channels[kChannels];

  // The channels' histograms lie side by side, so each finds a place of its own.
  remembered* const r = channels + (uintptr_t)earlier / sizeof r->counts % kChannels;
  bring_up_to_date(r, earlier);
  uint64_t terms = r->sum_of_terms;
  uint32_t total = 0;
  for (uint32_t at = 0; at < kSymbols; at += 16) {
    for (uint32_t present = sixteen_differ(tile + at, kNone); present; present &= present - 1) {
      const uint32_t i = at + (uint32_t)__builtin_ctz(present), count = tile[i];
      terms += VP8LFastSLog2(count) + VP8LFastSLog2(count + r->counts[i]) - r->terms[i];
      total += count;
    }
  }
  return VP8LFastSLog2(total) + VP8LFastSLog2(total + r->total) - terms;
}
