#include "components/image/jpeg/samples.h"

#include "components/kernels/simd128.h"
#include "components/sdk/image.h"
#include "components/sdk/inks.h"

NEVER_INLINE void show_grays(uint8_t* pixels, size_t count) {
  const uint8_t* const grays = pixels + 3 * count;
  size_t x = 0;
  for (; x + 8 <= count; x += 8) {
    const v128_t eight = wasm_v128_load64_zero(grays + x), opaque = wasm_i8x16_splat(-1);
    const v128_t front = wasm_i8x16_shuffle(eight, eight, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
    const v128_t back = wasm_i8x16_shuffle(eight, opaque, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    wasm_v128_store(pixels + 4 * x + 16, wasm_i16x8_shuffle(front, back, 4, 12, 5, 13, 6, 14, 7, 15));
    wasm_v128_store(pixels + 4 * x, wasm_i16x8_shuffle(front, back, 0, 8, 1, 9, 2, 10, 3, 11));
  }
  ROLLED for (; x < count; ++x) store_le32(pixels + 4 * x, 0xff000000 | grays[x] * 0x010101u);
}

// Returns a * b / 255, rounded.
ALWAYS_INLINE v128_t scale(v128_t a, v128_t b) {
  const v128_t product = wasm_i16x8_add(wasm_i16x8_mul(a, b), wasm_i16x8_splat(128));
  return wasm_u16x8_shr(wasm_i16x8_add(product, wasm_u16x8_shr(product, 8)), 8);
}

// inks_to_pixel or inks_to_opaque, four at once.
ALWAYS_INLINE v128_t show_four(v128_t inks, bool has_profile) {
  const v128_t odd = wasm_u16x8_shr(inks, 8), even = wasm_v128_and(inks, wasm_i16x8_splat(255)), top = wasm_u32x4_splat(0xff000000);
  const v128_t black = wasm_i16x8_shuffle(odd, odd, 1, 1, 3, 3, 5, 5, 7, 7);
  const v128_t light = has_profile ? wasm_u16x8_shr(wasm_i16x8_add(wasm_i16x8_mul(black, wasm_i16x8_splat(7)), wasm_i16x8_splat(32 * 8 + 4)), 3) : black;
  return wasm_v128_bitselect(has_profile ? inks : top, wasm_v128_or(scale(even, light), wasm_i16x8_shl(scale(odd, light), 8)), top);
}

NEVER_INLINE void show_inks(uint8_t* pixels, size_t count, ink_form form) {
  if (!form.red_first) image_swap_red(pixels, (uint32_t)count);
  const uint32_t flip = form.adobe ? 0 : UINT32_MAX;
  uint8_t* const end = pixels + 4 * count;
  for (; end - pixels >= 16; pixels += 16) wasm_v128_store(pixels, show_four(wasm_v128_xor(wasm_v128_load(pixels), wasm_u32x4_splat(flip)), form.has_profile));
  ROLLED for (; pixels < end; pixels += 4) store_le32(pixels, (form.has_profile ? inks_to_pixel : inks_to_opaque)(load_le32(pixels) ^ flip));
}
