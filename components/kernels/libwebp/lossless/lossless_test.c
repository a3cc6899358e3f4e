// Compares our entropies and our search for matches with upstream's, which must give the same numbers.

#include <string.h>

#include "components/kernels/seeded.h"
#include "src/dsp/lossless.h"
#include "src/enc/backward_references_enc.h"
#include "wasm_rules/libs/guard/guard.h"

void __real_VP8LEncDspInit(void);
__typeof__(VP8LHashChainFill) __real_VP8LHashChainFill;

uint32_t check_entropy(uint32_t rounds) {
  __real_VP8LEncDspInit();
  const VP8LGetCombinedEntropyUnrefinedFunc upstream = VP8LGetCombinedEntropyUnrefined;
  VP8LEncDspInit();
  for (uint32_t round = 1; round <= rounds; ++round) {
    uint32_t counts[2][300];
    const uint32_t size = 1 + random_below(300), run = 1 + random_below(20), limit = 1u << random_below(22);
    for (uint32_t i = 0; i < 2 * size; ++i) {
      counts[i % 2][i / 2] = i > 1 && random_below(run) ? counts[i % 2][i / 2 - 1] : random_below(limit);
    }
    struct {
      VP8LBitEntropy entropy;
      VP8LStreaks streaks;
    } got = {0}, want = {0};
    upstream(counts[0], counts[1], (int)size, &want.entropy, &want.streaks);
    VP8LGetCombinedEntropyUnrefined(counts[0], counts[1], (int)size, &got.entropy, &got.streaks);
    if (memcmp(&got, &want, sizeof got) != 0 || upstream == VP8LGetCombinedEntropyUnrefined) return round;
  }
  return 0;
}

uint32_t check_tile_entropy(uint32_t rounds) {
  __real_VP8LEncDspInit();
  const VP8LCombinedShannonEntropyFunc upstream = VP8LCombinedShannonEntropy;
  VP8LEncDspInit();
  static uint32_t earlier[5][256];
  for (uint32_t round = 1; round <= rounds; ++round) {
    uint32_t tile[256] = {0}, *const sums = earlier[random_below(5)];
    for (uint32_t left = random_below(1u << round % 11); left--;) tile[random_below(256)] = random_below(1u << random_below(19));
    if (upstream(tile, sums) != VP8LCombinedShannonEntropy(tile, sums) || upstream == VP8LCombinedShannonEntropy) return round;
    for (uint32_t i = 0; i < 256 && round % 3; ++i) sums[i] = round % 100 ? sums[i] + tile[i] : 0;
  }
  return 0;
}

// Noise in some colours, with runs and copies up to twice the longest match.
static void paint(uint32_t* pixels, uint32_t size, uint32_t colours, uint32_t rarity) {
  for (uint32_t at = 0; at < size;) {
    pixels[at++] = random_below(colours) * 0x01010101u;
    if (random_below(rarity)) continue;
    const uint32_t distance = random_below(2) ? 1 : 1 + random_below(at);
    for (uint32_t left = random_below(2u << random_below(14)); left && at < size; --left, ++at) pixels[at] = pixels[at - distance];
  }
}

// The first rounds span several chunks.
static void compare_matches(void* argument) {
  const uint32_t round = *(uint32_t*)argument;
  const int width = round < 3 ? 1500 : 1 + (int)random_below(2u << round % 9);
  const int height = round < 3 ? 1500 : 1 + (int)random_below(2u << round % 7);
  const int quality = round < 3 ? 60 + 10 * (int)round : (int)random_below(101), low_effort = round % 5 == 0, size = width * height;
  uint32_t* const pixels = wasm_guard_malloc(4 * (size_t)size);
  paint(pixels, (uint32_t)size, round < 3 ? 200 : 1u << random_below(9), round < 3 ? 100 : 1u << random_below(10));
  VP8LHashChain got = {0}, want = {0};
  const WebPPicture picture = {0};
  int percent = 0;
  if (!VP8LHashChainInit(&got, size) || !VP8LHashChainInit(&want, size) ||
      !__real_VP8LHashChainFill(&want, quality, pixels, width, height, low_effort, &picture, 0, &percent) ||
      !VP8LHashChainFill(&got, quality, pixels, width, height, low_effort, &picture, 0, &percent) ||
      memcmp(got.offset_length, want.offset_length, 4 * (size_t)size) != 0) {
    wasm_throw(1);
  }
}

uint32_t check_matches(uint32_t rounds) {
  VP8LEncDspInit();
  for (uint32_t round = 1; round <= rounds; ++round) {
    if (wasm_guard(compare_matches, &round)) return round;
  }
  return 0;
}
