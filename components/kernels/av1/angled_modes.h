// The intra predictions along an angle, which libaom and dav1d both need. Include pixels.h first.
#ifndef COMPONENTS_KERNELS_AV1_ANGLED_MODES_H_
#define COMPONENTS_KERNELS_AV1_ANGLED_MODES_H_

// A line of the block may start so far before an edge, or end so far after it.
enum { kMargin = 80, kLongestEdge = 128 };

// The samples along one side, from the corner on.
typedef struct {
  int16_t room[kMargin + 1 + kLongestEdge + kMargin];
  int last;         // The index of the last sample, which all after it repeat.
  bool is_doubled;  // Whether there are two for each pixel.
} edge;

ALWAYS_INLINE int16_t* samples_of(edge* e) { return e->room + kMargin; }

ALWAYS_INLINE void repeat(int16_t* to, int value, int count) {
  ROLLED for (int i = 0; i < count; i += 8) wasm_v128_store(to + i, wasm_i16x8_splat((int16_t)value));
}

// Eight pixels of a line, from its pixel `skipped` on. The line starts at `place`, in 64ths of a pixel from the corner.
ALWAYS_INLINE v128_t project(edge* e, int place, int skipped, bool is_doubled, bool may_precede) {
  place <<= is_doubled;
  const int start = !may_precede && place >> 6 > e->last ? e->last : place >> 6, wanted = start + (skipped << is_doubled);
  const int first = may_precede && wanted < -kMargin ? -kMargin : wanted;
  const int16_t* const from = samples_of(e) + first;
  v128_t next = wasm_v128_load(from + (is_doubled ? 8 : 1)), here = wasm_v128_load(from);
  if (is_doubled) {
    const v128_t even = wasm_i16x8_shuffle(here, next, 0, 2, 4, 6, 8, 10, 12, 14);
    next = wasm_i16x8_shuffle(here, next, 1, 3, 5, 7, 9, 11, 13, 15);
    here = even;
  }
  return wasm_i16x8_add(here, wasm_i16x8_q15mulr_sat(wasm_i16x8_sub(next, here), wasm_i16x8_splat((int16_t)((place & 0x3e) << 9))));
}

// Line i of a block starts at 64 + (i + 1) * slope.
ALWAYS_INLINE void project_columns(v128_t* rows, edge* e, int slope, int x, int y, bool may_precede) {
  if (e->is_doubled) {
    UNROLLED for (int i = 0; i < 8; ++i) rows[i] = project(e, 64 + (x + i + 1) * slope, y, true, may_precede);
  } else {
    UNROLLED for (int i = 0; i < 8; ++i) rows[i] = project(e, 64 + (x + i + 1) * slope, y, false, may_precede);
  }
  transpose_8x8(rows);
}

ALWAYS_INLINE void project_top(pixel* to, ptrdiff_t stride, int width, int height, edge* top, int slope) {
  ROLLED for (int y = 0; y < height; ++y, to += stride) {
    ROLLED for (int x = 0; x < width; x += 8) store_up_to(to + x, project(top, 64 + (y + 1) * slope, x, top->is_doubled, false), width);
  }
}

ALWAYS_INLINE void project_left(pixel* to, ptrdiff_t stride, int width, int height, edge* left, int slope) {
  ROLLED for (int y = 0; y < height; y += 8) {
    ROLLED for (int x = 0; x < width; x += 8) {
      v128_t rows[8];
      project_columns(rows, left, slope, x, y, false);
      UNROLLED for (int i = 0; i < 8; ++i) {
        if (i < 4 || height > 4) store_up_to(to + (y + i) * stride + x, rows[i], width);
      }
    }
  }
}

// What is projected from before an edge is never chosen.
ALWAYS_INLINE void project_both(pixel* to, ptrdiff_t stride, int width, int height, edge* top, int across, edge* left, int down) {
  const int count = height < 8 ? height : 8;
  ROLLED for (int y = 0; y < height; y += 8) {
    ROLLED for (int x = 0; x < width; x += 8) {
      v128_t beside[8];
      if (64 * (x + 1) < (y + count) * across) project_columns(beside, left, -down, x, y, true);
      const v128_t columns = wasm_i16x8_add(wasm_i16x8_const(0, 1, 2, 3, 4, 5, 6, 7), wasm_i16x8_splat((int16_t)x));
      ROLLED for (int i = 0; i < count; ++i) {
        const int place = 64 - (y + i + 1) * across;
        const v128_t is_beside = wasm_i16x8_gt(wasm_i16x8_splat((int16_t)-(place >> 6)), columns);
        store_up_to(to + (y + i) * stride + x, wasm_v128_bitselect(beside[i], project(top, place, x, top->is_doubled, true), is_beside), width);
      }
    }
  }
}

#endif
