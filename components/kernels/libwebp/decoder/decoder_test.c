// Compares our upsampler and our handling of alpha with the functions that upstream's own set-up chooses.

#include <string.h>

#include "components/kernels/seeded.h"
#include "src/dsp/dsp.h"
#include "src/webp/decode.h"

enum { kWidest = 100 };

void __real_WebPInitUpsamplers(void);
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
    const uint8_t* const lower = random_below(4) ? in[1] : NULL;
    for (int side = 0; side < 2; ++side) {
      sides[side][mode](in[0], lower, in[2], in[3], in[4], in[5], out[side][0], lower ? out[side][1] : NULL, width);
    }
    if (memcmp(out[0], out[1], sizeof out[0]) != 0 || sides[0][mode] == sides[1][mode]) return round;
  }
  return 0;
}

uint32_t check_alpha(uint32_t rounds) {
  __real_WebPInitAlphaProcessing();
  const __typeof__(WebPDispatchAlpha) place = WebPDispatchAlpha;
  const __typeof__(WebPExtractGreen) take = WebPExtractGreen;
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
      (side ? WebPExtractGreen : take)(pixels[side], alpha[side], width);
    }
    if (memcmp(pixels[0], pixels[1], sizeof pixels[0]) != 0 || memcmp(alpha[0], alpha[1], sizeof alpha[0]) != 0) return round;
  }
  return 0;
}
