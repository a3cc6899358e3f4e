// RGBA to one byte of luma a pixel, with the weights of BT.601 in 256ths.

#include <stdint.h>

enum { kRed = 77, kGreen = 150, kBlue = 29, kHalf = 128 };

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

// Seen as 16-bit lanes, a pixel's low bytes are red and blue, and its high bytes green and alpha.
static v128_t four_sums(const uint8_t* rgba) {
  const v128_t pixels = wasm_v128_load(rgba);
  const v128_t red_blue = wasm_i32x4_dot_i16x8(wasm_v128_and(pixels, wasm_i16x8_splat(0xff)), wasm_i32x4_splat(kBlue << 16 | kRed));
  return wasm_i32x4_add(red_blue, wasm_i32x4_dot_i16x8(wasm_u16x8_shr(pixels, 8), wasm_i32x4_splat(kGreen)));
}

static v128_t eight_lumas(const uint8_t* rgba) {
  const v128_t sums = wasm_u16x8_narrow_i32x4(four_sums(rgba), four_sums(rgba + 16));
  return wasm_u16x8_shr(wasm_i16x8_add(sums, wasm_i16x8_splat(kHalf)), 8);
}
#endif

void gray(const uint8_t* rgba, uint8_t* luma, uint32_t pixels) {
#ifdef __wasm_simd128__
  for (; pixels >= 16; pixels -= 16, rgba += 64, luma += 16) {
    wasm_v128_store(luma, wasm_u8x16_narrow_i16x8(eight_lumas(rgba), eight_lumas(rgba + 32)));
  }
#pragma clang loop vectorize(disable) unroll(disable)
#endif
  for (; pixels; --pixels, rgba += 4) *luma++ = (kRed * rgba[0] + kGreen * rgba[1] + kBlue * rgba[2] + kHalf) >> 8;
}
