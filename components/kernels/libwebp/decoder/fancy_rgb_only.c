// Takes the place of some calls, so that the code for YUV output, other pixel formats, premultiplied alpha,
// plain chroma sampling and alpha dithering is not linked. A decoder that asks for one then traps.

#include <string.h>

#include "components/kernels/simd128.h"
#include "src/dsp/dsp.h"
#include "src/dsp/lossless.h"

void __wrap_WebPInitSamplers(void) {}

void __wrap_WebPInitConvertARGBToYUV(void) { __builtin_trap(); }

int __wrap_WebPDequantizeLevels(uint8_t* data, int width, int height, int stride, int strength) {
  (void)data, (void)width, (void)height, (void)stride, (void)strength;
  __builtin_trap();
}

void __wrap_VP8LConvertFromBGRA(const uint32_t* pixels, int count, WEBP_CSP_MODE format, uint8_t* out) {
  if (format == MODE_RGBA) {
    VP8LConvertBGRAToRGBA(pixels, count, out);
  } else if (format == MODE_BGRA) {
    memcpy(out, pixels, sizeof *pixels * (size_t)count);
  } else {
    __builtin_trap();
  }
}

// Returns whether to premultiply, which these formats never do.
static int place_alpha(const uint8_t* alpha, int alpha_stride, int width, int height, uint8_t* out, int out_stride) {
  for (int y = 0; y < height; ++y, alpha += alpha_stride, out += out_stride) {
    int x = 0;
    // `out` is the first alpha, so a word there ends in the next pixel, which the last must not.
    for (; x + 4 < width; x += 4) {
      const v128_t four = wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(alpha + x)));
      wasm_v128_store(out + 4 * x, wasm_v128_or(wasm_v128_and(wasm_v128_load(out + 4 * x), wasm_i32x4_splat(~255)), four));
    }
    for (; x < width; ++x) out[4 * x] = alpha[x];
  }
  return 0;
}

static void take_green(const uint32_t* pixels, uint8_t* out, int count) {
  for (int i = 0; i < count; ++i) out[i] = (uint8_t)(pixels[i] >> 8);
}

void __wrap_WebPInitAlphaProcessing(void) {
  WebPDispatchAlpha = place_alpha;
  WebPExtractGreen = take_green;
}
