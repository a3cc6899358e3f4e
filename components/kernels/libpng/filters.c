#include "components/kernels/libpng/filters.h"

#include <stdbool.h>
#include <stddef.h>

#include "components/kernels/transpose.h"

enum { kNone, kSub, kUp, kAverage, kPaeth };

// A wave is so many rows that go on together, each one pixel behind the one above it. A vector has a pixel of four of them.
enum { kVectors = 2, kWave = 4 * kVectors };

// Every filter is the sum of Paeth's predictor on some of the neighbours, and perhaps the average. These masks say which.
typedef struct {
  v128_t left, above, corner, average;
} filter_masks;

ALWAYS_INLINE filter_masks masks_of(v128_t filters) {
  const v128_t paeth = wasm_i32x4_eq(filters, wasm_i32x4_splat(kPaeth));
  return (filter_masks){wasm_v128_or(paeth, wasm_i32x4_eq(filters, wasm_i32x4_splat(kSub))), wasm_v128_or(paeth, wasm_i32x4_eq(filters, wasm_i32x4_splat(kUp))),
                        paeth, wasm_i32x4_eq(filters, wasm_i32x4_splat(kAverage))};
}

// Paeth's predictor moves from the corner to the higher or the lower neighbour, if that is at least twice as far as the other.
ALWAYS_INLINE v128_t add_paeth(v128_t sum, v128_t left, v128_t above, v128_t corner) {
  const v128_t rise = wasm_u8x16_sub_sat(wasm_u8x16_max(left, above), corner), fall = wasm_u8x16_sub_sat(corner, wasm_u8x16_min(left, above));
  const v128_t rises = wasm_u8x16_le(fall, wasm_u8x16_sub_sat(rise, fall)), falls = wasm_u8x16_le(rise, wasm_u8x16_sub_sat(fall, rise));
  return wasm_i8x16_sub(wasm_i8x16_add(wasm_i8x16_add(sum, corner), wasm_v128_and(rise, rises)), wasm_v128_and(fall, falls));
}

ALWAYS_INLINE v128_t add_prediction(v128_t residual, v128_t left, v128_t above, v128_t corner, const filter_masks* masks) {
  const v128_t average = wasm_i8x16_sub(wasm_u8x16_avgr(left, above), wasm_v128_and(wasm_v128_xor(left, above), wasm_i8x16_splat(1)));
  return add_paeth(wasm_i8x16_add(residual, wasm_v128_and(average, masks->average)), wasm_v128_and(left, masks->left), wasm_v128_and(above, masks->above),
                   wasm_v128_and(corner, masks->corner));
}

typedef struct {
  v128_t places, filler;  // For four pixels.
  uint32_t width, stored_size;
} plane;

// One row in both forms.
typedef struct {
  const uint8_t *stored, *above;
  uint8_t* out;
  uint32_t filter;
} row;

// Goes a pixel at a time, from one column up to another.
NEVER_INLINE static void unfilter_span(const plane* p, const row* r, uint32_t from, uint32_t to) {
  const filter_masks masks = masks_of(wasm_i32x4_splat((int)r->filter));
  const v128_t zero = wasm_i32x4_splat(0), places = p->places, filler = p->filler;
  const uint8_t *const above = r->above, *stored = r->stored + from * p->stored_size;
  uint8_t* const out = r->out;
  const uint32_t stored_size = p->stored_size;
  v128_t left = from ? wasm_v128_load32_zero(out + 4 * from - 4) : zero, corner = from && above ? wasm_v128_load32_zero(above + 4 * from - 4) : zero;
  ROLLED for (size_t x = from; x < to; ++x, stored += stored_size) {
    const v128_t up = above ? wasm_v128_load32_zero(above + 4 * x) : zero;
    left = add_prediction(wasm_i8x16_swizzle(wasm_v128_load(stored), places), left, up, corner, &masks);
    corner = up;
    wasm_v128_store32_lane(out + 4 * x, wasm_v128_or(left, filler), 0);
  }
}

ALWAYS_INLINE void unfilter_fours(const plane* p, const row* r, uint32_t filter) {
  const v128_t zero = wasm_i32x4_splat(0), places = p->places, filler = p->filler;
  const uint32_t step = 4 * p->stored_size;
  const uint8_t *stored = r->stored, *above = r->above;
  v128_t left = zero;
  ROLLED for (uint8_t *out = r->out, *const end = out + (size_t)16 * (p->width / 4); out < end; out += 16, stored += step) {
    v128_t pixels = wasm_i8x16_swizzle(wasm_v128_load(stored), places);
    if (filter == kUp) {
      pixels = wasm_i8x16_add(pixels, wasm_v128_load(above));
      above += 16;
    } else if (filter == kSub) {
      pixels = wasm_i8x16_add(pixels, wasm_i64x2_shl(pixels, 32));
      pixels = wasm_i8x16_add(pixels, wasm_i64x2_shuffle(zero, wasm_i32x4_shuffle(pixels, pixels, 1, 1, 1, 1), 0, 2));
      const v128_t total = wasm_i32x4_shuffle(pixels, pixels, 3, 3, 3, 3);
      pixels = wasm_i8x16_add(pixels, left);
      left = wasm_i8x16_add(left, total);
    }
    wasm_v128_store(out, wasm_v128_or(pixels, filler));
  }
}

// A pixel of such a row must wait for the one before it.
static bool is_serial(uint32_t filter) { return filter >= kAverage; }

NEVER_INLINE static void unfilter_row(const plane* p, const row* r) {
  if (r->filter == kSub) {
    unfilter_fours(p, r, kSub);
  } else if (r->filter == kUp) {
    unfilter_fours(p, r, kUp);
  } else if (r->filter == kNone) {
    unfilter_fours(p, r, kNone);
  }
  unfilter_span(p, r, is_serial(r->filter) ? 0 : p->width / 4 * 4, p->width);
}

// Takes a wave from where its first row is at column kWave, for `fours` times four pixels.
NEVER_INLINE static void run_wave(const plane* p, const row* rows, uint32_t fours) {
  uint32_t lefts[kWave], corners[kWave], filters[kWave];
  ROLLED for (uint32_t i = 0; i < kWave; ++i) {
    __builtin_memcpy(lefts + i, rows[i].out + 4 * (kWave - 1 - i), 4);
    corners[i] = 0;
    if (rows[i].above) __builtin_memcpy(corners + i, rows[i].above + 4 * (kWave - 1 - i), 4);
    filters[i] = rows[i].filter;
  }
  v128_t left[kVectors], corner[kVectors];
  filter_masks masks[kVectors];
  UNROLLED for (int v = 0; v < kVectors; ++v) {
    left[v] = wasm_v128_load(lefts + 4 * v);
    corner[v] = wasm_v128_load(corners + 4 * v);
    masks[v] = masks_of(wasm_v128_load(filters + 4 * v));
  }
  static const uint8_t kZeros[16];
  const v128_t places = p->places, filler = p->filler;
  const size_t stored_skew = (size_t)(rows[1].stored - rows[0].stored) - p->stored_size, out_skew = (size_t)4 * p->width - 4;
  const size_t stored_step = 4 * p->stored_size, above_step = rows->above ? 16 : 0;
  const uint8_t *stored = rows->stored + kWave * p->stored_size, *above = rows->above ? rows->above + 4 * kWave : kZeros;
  uint8_t* out = rows->out + 4 * kWave;

  ROLLED for (; fours; --fours, stored += stored_step, above += above_step, out += 16) {
    v128_t pixels[kVectors][4];
    const uint8_t* from = stored;
    UNROLLED for (int i = 0; i < kWave; ++i, from = WITHOUT_ORIGIN(from + stored_skew)) pixels[i / 4][i % 4] = wasm_i8x16_swizzle(wasm_v128_load(from), places);
    UNROLLED for (int v = 0; v < kVectors; ++v) transpose_4x4(pixels[v]);
    UNROLLED for (int x = 0; x < 4; ++x) {
      UNROLLED for (int v = kVectors - 1; v >= 0; --v) {
        const v128_t up = wasm_i32x4_shuffle(v ? left[v - 1] : wasm_v128_load32_splat(above + 4 * x), left[v], 3, 4, 5, 6);
        pixels[v][x] = left[v] = add_prediction(pixels[v][x], left[v], up, corner[v], masks + v);
        corner[v] = up;
      }
    }
    UNROLLED for (int v = 0; v < kVectors; ++v) transpose_4x4(pixels[v]);
    uint8_t* to = out;
    UNROLLED for (int i = 0; i < kWave; ++i, to = WITHOUT_ORIGIN(to + out_skew)) wasm_v128_store(to, wasm_v128_or(pixels[i / 4][i % 4], filler));
  }
}

static void unfilter_wave(const plane* p, const row* rows) {
  const uint32_t fours = (p->width - kWave) / 4;
  ROLLED for (uint32_t i = 0; i < kWave; ++i) unfilter_span(p, rows + i, 0, kWave - i);
  run_wave(p, rows, fours);
  ROLLED for (uint32_t i = 0; i < kWave; ++i) unfilter_span(p, rows + i, kWave - i + 4 * fours, p->width);
}

NEVER_INLINE void unfilter_rows(const plane_layout* layout, const uint8_t* filtered, uint32_t count, const uint8_t* above, uint8_t* out) {
  const v128_t first = wasm_v128_load32_splat(layout->places), pixel = wasm_i32x4_make(0, 0x01010101, 0x02020202, 0x03030303);
  const plane p = {wasm_i8x16_add(first, wasm_i32x4_mul(pixel, wasm_i32x4_splat((int)layout->stored_size))), wasm_i8x16_shr(first, 7), layout->width, layout->stored_size};
  while (count) {
    const uint32_t height = count < kWave ? count : kWave;
    row rows[kWave];
    bool has_serial = false;
    ROLLED for (uint32_t i = 0; i < height; ++i, above = out, out += (size_t)4 * p.width, filtered += 1 + (size_t)p.width * p.stored_size) {
      const uint32_t filter = above ? *filtered : *filtered == kUp ? kNone : *filtered == kPaeth ? kSub : *filtered;
      rows[i] = (row){filtered + 1, above, out, filter};
      has_serial |= is_serial(filter);
    }
    if (has_serial && height == kWave && p.width >= kWave) {
      unfilter_wave(&p, rows);
    } else {
      ROLLED for (uint32_t i = 0; i < height; ++i) unfilter_row(&p, rows + i);
    }
    count -= height;
  }
}
