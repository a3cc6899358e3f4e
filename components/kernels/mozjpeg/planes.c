// Turns a strip of pixels into planes of Y, Cb and Cr, with the results of jccolor.c, jcsample.c and jcprepct.c.
//
// The weights of Y sum to one, and those of Cb and Cr to zero. So each is one dot product of the pair (G - B, G - R).

#include "components/kernels/mozjpeg/encoder.h"

typedef struct {
  v128_t y, cb, cr;
} colours;

// The stride of the widest plane, which holds whole groups of every component.
static uint32_t padded_width(const encoder* e) { return e->components[1].stride * e->jpeg->max_h_samp_factor; }

ALWAYS_INLINE v128_t weigh(v128_t differences, int16_t blue, int16_t red, int32_t offset) {
  const v128_t weights = wasm_i16x8_make(blue, red, blue, red, blue, red, blue, red);
  return wasm_i32x4_add(wasm_i32x4_dot_i16x8(differences, weights), wasm_i32x4_splat(offset));
}

ALWAYS_INLINE colours convert_four(const uint32_t* pixels) {
  enum { kHalf = 1 << 15, kChromaOffset = (128 << 16) + kHalf - 1 };
  const v128_t four = wasm_v128_load(pixels);
  const v128_t greens = wasm_i8x16_swizzle(four, wasm_i8x16_make(1, -1, 1, -1, 5, -1, 5, -1, 9, -1, 9, -1, 13, -1, 13, -1));
  const v128_t differences = wasm_i16x8_sub(greens, wasm_v128_and(four, wasm_i16x8_splat(255)));
  return (colours){
      wasm_u32x4_shr(wasm_i16x8_add(weigh(differences, -7471, -19595, kHalf), greens), 16),
      wasm_u32x4_shr(weigh(differences, -32768, 11059, kChromaOffset), 16),
      wasm_u32x4_shr(weigh(differences, 5329, -32768, kChromaOffset), 16),
  };
}

ALWAYS_INLINE colours convert_eight(const uint32_t* pixels) {
  const colours a = convert_four(pixels), b = convert_four(pixels + 4);
  return (colours){wasm_i16x8_narrow_i32x4(a.y, b.y), wasm_i16x8_narrow_i32x4(a.cb, b.cb), wasm_i16x8_narrow_i32x4(a.cr, b.cr)};
}

NEVER_INLINE static void convert_row(const uint32_t* pixels, uint32_t width, uint8_t* y, uint8_t* cb, uint8_t* cr) {
  for (uint32_t x = 0; x < width; x += 16) {
    const colours b = convert_eight(pixels + x + 8), a = convert_eight(pixels + x);
    wasm_v128_store(y + x, wasm_u8x16_narrow_i16x8(a.y, b.y));
    wasm_v128_store(cb + x, wasm_u8x16_narrow_i16x8(a.cb, b.cb));
    wasm_v128_store(cr + x, wasm_u8x16_narrow_i16x8(a.cr, b.cr));
  }
}

ALWAYS_INLINE v128_t average(const uint8_t* upper, const uint8_t* lower, v128_t bias) {
  const v128_t a = wasm_v128_load(upper), b = wasm_v128_load(lower);
  const v128_t sum = wasm_i16x8_add(wasm_u16x8_extadd_pairwise_u8x16(a), wasm_u16x8_extadd_pairwise_u8x16(b));
  return wasm_u16x8_shr(wasm_i16x8_add(sum, bias), 2);
}

// The rounding alternates by column: `even_bias` quarters, and then two.
NEVER_INLINE static void downsample(const uint8_t* upper, const uint8_t* lower, uint32_t even_bias, uint8_t* out, uint32_t width) {
  const v128_t bias = wasm_u32x4_splat(2 << 16 | even_bias);
  for (uint32_t x = 0; x < width; x += 16, upper += 32, lower += 32) {
    const v128_t right = average(upper + 16, lower + 16, bias);
    wasm_v128_store(out + x, wasm_u8x16_narrow_i16x8(average(upper, lower, bias), right));
  }
}

void allocate_planes(encoder* e) {
  component* const c = e->components;
  c[1].stride = c[2].stride = divide_up(c[1].across, kLanes) * kLanes * 8;
  c[0].stride = padded_width(e);
  for (int i = 0; i < kComponents; ++i) c[i].plane = wasm_guard_malloc(c[i].stride * 8 * c[i].rows_per_strip);
  for (int i = 0; i < 2; ++i) e->full_chroma[i] = wasm_guard_malloc(2 * padded_width(e));
  e->pixels = wasm_guard_malloc(sizeof *e->pixels * padded_width(e));
  e->loaded_strip = UINT32_MAX;
}

// Past the image, the last column and row repeat.
static void read_padded_row(encoder* e, uint32_t y) {
  if (y >= e->jpeg->image_height) return;
  e->read_row(e->source, y, e->pixels);
  const uint32_t width = e->jpeg->image_width, end = padded_width(e), last = e->pixels[width - 1];
  for (uint32_t x = width; x < end; ++x) e->pixels[x] = last;
}

void load_strip(encoder* e, uint32_t strip) {
  if (e->loaded_strip == strip) return;
  e->loaded_strip = strip;
  const component* const c = e->components;
  const uint32_t width = padded_width(e), tall = c[0].rows_per_strip;
  const bool subsampled = e->jpeg->max_h_samp_factor == 2;
  for (uint32_t row = 0; row < 8; ++row) {
    const uint32_t y = (8 * strip + row) * tall;
    uint8_t* const chroma[2] = {c[1].plane + row * c[1].stride, c[2].plane + row * c[2].stride};
    uint8_t* const* const full = subsampled ? e->full_chroma : chroma;
    for (uint32_t i = 0; i < tall; ++i) {
      read_padded_row(e, y + i);
      convert_row(e->pixels, width, c[0].plane + (row * tall + i) * width, full[0] + i * width, full[1] + i * width);
    }
    for (int i = 0; subsampled && i < 2; ++i) {
      if (y < e->jpeg->image_height) {
        downsample(full[i], full[i] + (tall - 1) * width, tall - 1, chroma[i], width / 2);
      } else {
        memcpy(chroma[i], chroma[i] - width / 2, width / 2);
      }
    }
  }
}
