// Chroma upsampling, YUV to 32-bit RGB and the placing of alpha, with upstream's results.
//
// SSE's high-half multiply has no WebAssembly instruction. Split into bytes, each constant needs only
// 16-bit products. Upstream's 9:3:3:1 blend is a 3:1 blend down and then one across.

#include <stdbool.h>

#include "components/kernels/wide.h"
#include "src/dsp/dsp.h"
#include "src/dsp/yuv.h"

enum { kStep = 16 };

// Of the two rows of chroma that an output row lies between.
typedef struct {
  const uint8_t *near, *far;
} chroma_rows;

static inline v128_t plus(v128_t a, v128_t b) { return wasm_i16x8_add(a, b); }

static inline v128_t three_to_one(v128_t near, v128_t far) { return plus(plus(near, near), plus(near, far)); }

// Returns a byte for each of the 16 pixels that lie between the samples from `at` to `at + 8`.
static inline v128_t upsample(chroma_rows rows, int at) {
  const v128_t half = wasm_i16x8_splat(2);
  const v128_t right = plus(three_to_one(wasm_u16x8_load8x8(rows.near + at + 1), wasm_u16x8_load8x8(rows.far + at + 1)), half);
  const v128_t left = plus(three_to_one(wasm_u16x8_load8x8(rows.near + at), wasm_u16x8_load8x8(rows.far + at)), half);
  const v128_t second = wasm_v128_and(wasm_i16x8_shl(three_to_one(right, left), 4), wasm_u16x8_splat(0xff00));
  return wasm_v128_or(wasm_u16x8_shr(three_to_one(left, right), 4), second);
}

// Returns sample * weight / 256.
static inline v128_t weigh(v128_t sample, int weight) {
  const v128_t rest = wasm_u16x8_shr(wasm_i16x8_mul(sample, wasm_i16x8_splat(weight & 255)), 8);
  return plus(wasm_i16x8_mul(sample, wasm_i16x8_splat((int16_t)(weight >> 8))), rest);
}

// The constants are those of VP8YUVToR, VP8YUVToG and VP8YUVToB. Subtraction that saturates does the clipping at 0.
ALWAYS_INLINE void convert(const uint8_t* y_in, v128_t u, v128_t v, uint8_t* out, bool red_first) {
  const v128_t y = weigh(wasm_u16x8_load8x8(y_in), 19077);
  const v128_t red = wasm_u16x8_shr(wasm_u16x8_sub_sat(plus(y, weigh(v, 26149)), wasm_i16x8_splat(14234)), YUV_FIX2);
  const v128_t green = wasm_u16x8_shr(wasm_u16x8_sub_sat(plus(y, wasm_i16x8_splat(8708)), plus(weigh(u, 6419), weigh(v, 13320))), YUV_FIX2);
  const v128_t blue = wasm_u16x8_shr(wasm_u16x8_sub_sat(plus(y, weigh(u, 33050)), wasm_i16x8_splat(17685)), YUV_FIX2);

  const v128_t most = wasm_i16x8_splat(255);
  const v128_t front = wasm_v128_or(wasm_i16x8_min(red_first ? red : blue, most), wasm_i16x8_shl(wasm_i16x8_min(green, most), 8));
  const v128_t back = wasm_v128_or(wasm_i16x8_min(red_first ? blue : red, most), wasm_u16x8_splat(0xff00));
  wide_store(out, pair_up(front, back));
}

static int upsample_one(chroma_rows rows, int near, int far) {
  return (9 * rows.near[near] + 3 * (rows.near[far] + rows.far[near]) + rows.far[far] + 8) >> 4;
}

NEVER_INLINE static void convert_one(const uint8_t* y, chroma_rows u, chroma_rows v, uint8_t* out, int x, int width, bool red_first) {
  const int near = x / 2, far = x == 0 || (x % 2 && x == width - 1) ? near : x % 2 ? near + 1 : near - 1;
  (red_first ? VP8YuvToRgba : VP8YuvToBgra)(y[x], (uint8_t)upsample_one(u, near, far), (uint8_t)upsample_one(v, near, far), out + 4 * x);
}

ALWAYS_INLINE void convert_row(const uint8_t* y, chroma_rows u, chroma_rows v, uint8_t* out, int width, bool red_first) {
  // The first pixel has chroma on one side only, and so has the last of an even row.
  const int last_inner = (width - 1) & ~1;
  int x = 1;
  convert_one(y, u, v, out, 0, width, red_first);
  for (; last_inner >= kStep && x <= last_inner; x += kStep) {
    x = x + kStep > last_inner ? last_inner + 1 - kStep : x;
    const v128_t us = upsample(u, x / 2), vs = upsample(v, x / 2);
    convert(y + x, wasm_u16x8_extend_low_u8x16(us), wasm_u16x8_extend_low_u8x16(vs), out + 4 * x, red_first);
    convert(y + x + 8, wasm_u16x8_extend_high_u8x16(us), wasm_u16x8_extend_high_u8x16(vs), out + 4 * (x + 8), red_first);
  }
  for (; x < width; ++x) convert_one(y, u, v, out, x, width, red_first);
}

ALWAYS_INLINE void convert_full_chroma(const uint8_t* y, const uint8_t* u, const uint8_t* v, uint8_t* out, int width, bool red_first) {
  int x = 0;
  ROLLED for (; x + 8 <= width; x += 8) convert(y + x, wasm_u16x8_load8x8(u + x), wasm_u16x8_load8x8(v + x), out + 4 * x, red_first);
  ROLLED for (; x < width; ++x) convert_one(y + x, (chroma_rows){u + x, u + x}, (chroma_rows){v + x, v + x}, out + 4 * x, 0, 1, red_first);
}

// Upstream's upsamplers can also make the lower of two rows, which the decoder never asks for.
#define CONVERTERS(name, red_first)                                                                                           \
  static void name##_upsampled(const uint8_t* y, const uint8_t* lower_y, const uint8_t* near_u, const uint8_t* near_v,        \
                               const uint8_t* far_u, const uint8_t* far_v, uint8_t* out, uint8_t* lower_out, int width) {     \
    if (lower_y || lower_out) __builtin_trap();                                                                               \
    convert_row(y, (chroma_rows){near_u, far_u}, (chroma_rows){near_v, far_v}, out, width, red_first);                        \
  }                                                                                                                           \
  static void name(const uint8_t* y, const uint8_t* u, const uint8_t* v, uint8_t* out, int width) {                           \
    convert_full_chroma(y, u, v, out, width, red_first);                                                                      \
  }

CONVERTERS(to_bgra, false)
CONVERTERS(to_rgba, true)

void __wrap_WebPInitUpsamplers(void) {
  WebPUpsamplers[MODE_BGRA] = to_bgra_upsampled;
  WebPUpsamplers[MODE_RGBA] = to_rgba_upsampled;
}

void __wrap_WebPInitYUV444Converters(void) {
  WebPYUV444Converters[MODE_BGRA] = to_bgra;
  WebPYUV444Converters[MODE_RGBA] = to_rgba;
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
    ROLLED for (; x < width; ++x) out[4 * x] = alpha[x];
  }
  return 0;
}

void __wrap_WebPInitAlphaProcessing(void) { WebPDispatchAlpha = place_alpha; }
