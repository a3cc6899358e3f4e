// Compares our conversions, transforms and handling of alpha with the functions that upstream's own set-up chooses.

#include <string.h>

#include "components/kernels/libwebp/decoder/lossless_transforms.h"
#include "components/kernels/seeded.h"
#include "src/dsp/dsp.h"
#include "src/dsp/lossless.h"
#include "src/webp/decode.h"
#include "wasm_rules/libs/guard/guard.h"

enum { kWidest = 100 };

void __real_VP8LDspInit(void);
void __real_WebPInitUpsamplers(void);
void __real_WebPInitYUV444Converters(void);
void __real_WebPInitAlphaProcessing(void);

uint32_t check_upsampling(uint32_t rounds) {
  WebPUpsampleLinePairFunc sides[2][MODE_LAST];
  __real_WebPInitUpsamplers();
  memcpy(sides[0], WebPUpsamplers, sizeof sides[0]);
  WebPInitUpsamplers();
  memcpy(sides[1], WebPUpsamplers, sizeof sides[1]);
  for (uint32_t round = 1; round <= rounds; ++round) {
    uint8_t in[6][kWidest], out[2][2][4 * kWidest] = {0};
    random_bytes((uint8_t*)in, sizeof in, round);
    const int width = 1 + (int)random_below(kWidest), mode = random_below(2) ? MODE_RGBA : MODE_BGRA;
    sides[0][mode](in[0], in[1], in[2], in[3], in[4], in[5], out[0][0], out[0][1], width);
    sides[1][mode](in[0], NULL, in[2], in[3], in[4], in[5], out[1][0], NULL, width);
    sides[1][mode](in[1], NULL, in[4], in[5], in[2], in[3], out[1][1], NULL, width);
    if (memcmp(out[0], out[1], sizeof out[0]) != 0 || sides[0][mode] == sides[1][mode]) return round;
  }
  return 0;
}

uint32_t check_full_chroma(uint32_t rounds) {
  WebPYUV444Converter sides[2][MODE_LAST];
  __real_WebPInitYUV444Converters();
  memcpy(sides[0], WebPYUV444Converters, sizeof sides[0]);
  WebPInitYUV444Converters();
  memcpy(sides[1], WebPYUV444Converters, sizeof sides[1]);
  for (uint32_t round = 1; round <= rounds; ++round) {
    uint8_t in[3][kWidest], out[2][4 * kWidest] = {0};
    random_bytes((uint8_t*)in, sizeof in, round);
    const int width = 1 + (int)random_below(kWidest), mode = random_below(2) ? MODE_RGBA : MODE_BGRA;
    for (int side = 0; side < 2; ++side) sides[side][mode](in[0], in[1], in[2], out[side], width);
    if (memcmp(out[0], out[1], sizeof out[0]) != 0 || sides[0][mode] == sides[1][mode]) return round;
  }
  return 0;
}

// Any transforms in any order, with every mode, on rows that often repeat. It throws if they differ.
static void compare_transforms(void* round) {
  enum { kRows = 9, kPixels = kRows * kWidest };
  static uint32_t tables[NUM_TRANSFORMS][256], coded[kPixels + kRowSlack], want[kWidest + kPixels], got[kPixels];
  random_bytes((uint8_t*)tables, sizeof tables, 0);
  random_bytes((uint8_t*)coded, sizeof coded, *(uint32_t*)round);
  for (uint32_t i = 0, sparse = random_below(2); i < kPixels && sparse; ++i) coded[i] *= !random_below(30);
  const int width = 1 + (int)random_below(kWidest);
  VP8LDecoder decoder = {.width = width};
  for (uint32_t seen = 0, type; !(seen >> (type = random_below(NUM_TRANSFORMS)) & 1); seen |= 1u << type) {
    const int bits = (int)random_below(4) + (type == COLOR_INDEXING_TRANSFORM ? 0 : 2);
    decoder.transforms[decoder.next_transform++] = (VP8LTransform){type, bits, decoder.width, kRows, tables[type]};
    if (type == COLOR_INDEXING_TRANSFORM) decoder.width = (decoder.width + (1 << bits) - 1) >> bits;
  }
  const inverse_transforms inverse = prepare_transforms(&decoder, width, kBlueFirst);
  for (int y = 0; y < kRows; ++y) undo_transforms(&inverse, y, coded + y * decoder.width, (uint8_t*)(got + y * width));
  uint32_t* const rows = memcpy(want + kWidest, coded, sizeof got);
  for (int i = decoder.next_transform - 1; i >= 0; --i) VP8LInverseTransform(decoder.transforms + i, 0, kRows, rows, rows);
  if (memcmp(got, rows, sizeof *got * kRows * (size_t)width) != 0) wasm_throw(1);
}

uint32_t check_transforms(uint32_t rounds) {
  __real_VP8LDspInit();
  for (uint32_t round = 1; round <= rounds; ++round) {
    if (wasm_guard(compare_transforms, &round)) return round;
  }
  return 0;
}

uint32_t check_alpha(uint32_t rounds) {
  __real_WebPInitAlphaProcessing();
  const __typeof__(WebPDispatchAlpha) place = WebPDispatchAlpha;
  WebPInitAlphaProcessing();
  for (uint32_t round = 1; round <= rounds; ++round) {
    uint8_t alpha[2][2 * kWidest];
    uint32_t pixels[2][2 * kWidest];
    random_bytes(alpha[0], sizeof alpha[0], round);
    random_bytes((uint8_t*)pixels[0], sizeof pixels[0], 0);
    memcpy(alpha[1], alpha[0], sizeof alpha[0]);
    memcpy(pixels[1], pixels[0], sizeof pixels[0]);
    const int width = 1 + (int)random_below(kWidest);
    for (int side = 0; side < 2; ++side) {
      (side ? WebPDispatchAlpha : place)(alpha[side], kWidest, width, 2, (uint8_t*)pixels[side] + 3, 4 * kWidest);
    }
    if (memcmp(pixels[0], pixels[1], sizeof pixels[0]) != 0) return round;
  }
  return 0;
}
