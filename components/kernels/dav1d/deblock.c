// The loop filter, on eight pixels of an edge at once: two of the format's units.

#include "components/kernels/dav1d/depth.h"

// A lane that is to stay as it is has -1 for `across`.
typedef struct {
  v128_t across, within, sharp;
} limits;

// s[-1] and s[0] lie beside the edge.
ALWAYS_INLINE v128_t both_distances(const v128_t* s, int a, int b) { return wasm_i16x8_max(distance(s[a], s[b]), distance(s[-1 - a], s[-1 - b])); }

ALWAYS_INLINE int within(int index, int reach) { return index < -reach - 1 ? -reach - 1 : index > reach ? reach : index; }

// Each of `reach` pixels on a side becomes a mean of those around it, in which it counts twice, and its neighbours may.
ALWAYS_INLINE void smooth(v128_t* out, const v128_t* s, int reach, v128_t lanes) {
  const uint32_t bits = reach == 6 ? 4 : 3;
  v128_t window = wasm_i16x8_splat((int16_t)(1 << bits >> 1));
  UNROLLED for (int i = -2 * reach; i <= 0; ++i) window = wasm_i16x8_add(window, s[within(i, reach)]);
  UNROLLED for (int i = -reach; i < reach; ++i) {
    v128_t sum = wasm_i16x8_add(window, s[i]);
    if (reach != 3) sum = wasm_i16x8_add(sum, wasm_i16x8_add(s[i - 1], s[i + 1]));
    out[i] = wasm_v128_bitselect(wasm_u16x8_shr(sum, bits), out[i], lanes);
    window = wasm_i16x8_add(window, wasm_i16x8_sub(s[within(i + reach + 1, reach)], s[within(i - reach, reach)]));
  }
}

ALWAYS_INLINE void nudge(v128_t* out, const v128_t* s, v128_t lanes, v128_t is_sharp HIGHBD_DECL_SUFFIX) {
  const v128_t most = wasm_i16x8_splat((int16_t)(BITDEPTH_MAX >> 1)), least = wasm_v128_not(most), step = wasm_i16x8_sub(s[0], s[-1]);
  const v128_t outer = wasm_v128_and(clamp_lanes(wasm_i16x8_sub(s[-2], s[1]), least, most), is_sharp);
  const v128_t pull = wasm_v128_and(clamp_lanes(wasm_i16x8_add(wasm_i16x8_add(step, step), wasm_i16x8_add(step, outer)), least, most), lanes);
  const v128_t after = wasm_i16x8_shr(wasm_i16x8_min(wasm_i16x8_add(pull, wasm_i16x8_splat(4)), most), 3);
  const v128_t before = wasm_i16x8_shr(wasm_i16x8_min(wasm_i16x8_add(pull, wasm_i16x8_splat(3)), most), 3);
  const v128_t half = wasm_v128_andnot(wasm_i16x8_shr(wasm_i16x8_add(after, wasm_i16x8_splat(1)), 1), is_sharp);
  out[-2] = clamp_deep(wasm_i16x8_add(s[-2], half), BITDEPTH_MAX);
  out[-1] = clamp_deep(wasm_i16x8_add(s[-1], before), BITDEPTH_MAX);
  out[0] = clamp_deep(wasm_i16x8_sub(s[0], after), BITDEPTH_MAX);
  out[1] = clamp_deep(wasm_i16x8_sub(s[1], half), BITDEPTH_MAX);
}

// Reads or writes the lines from `first` to before `end`, which are eight at a time beside an upright edge.
ALWAYS_INLINE void load_lines(v128_t* s, const pixel* at, ptrdiff_t stride, int first, int end, bool is_upright) {
  UNROLLED for (int i = first; i < end; ++i) s[i] = load_8(is_upright ? at + (i - first) * stride + first : at + i * stride);
  if (is_upright) transpose_8x8(s + first);
}

ALWAYS_INLINE void store_lines(pixel* at, ptrdiff_t stride, v128_t* s, int first, int end, bool is_upright) {
  if (is_upright) transpose_8x8(s + first);
  UNROLLED for (int i = first; i < end; ++i) store_up_to(is_upright ? at + (i - first) * stride + first : at + i * stride, s[i], 8);
}

// `reach` is how many pixels on each side the widest filter changes. It is 1 for the one that is always narrow.
ALWAYS_INLINE void filter(pixel* at, ptrdiff_t stride, limits limit, int reach, bool is_upright HIGHBD_DECL_SUFFIX) {
  v128_t source[16], result[16], *const s = source + 8, *const out = result + 8;
  const int seen = is_upright ? (reach == 6 ? 8 : 4) : reach + 1;
  if (is_upright && reach == 6) {
    load_lines(s, at, stride, -8, 0, true);
    load_lines(s, at, stride, 0, 8, true);
  } else {
    load_lines(s, at, stride, -seen, seen, is_upright);
  }

  const v128_t inner = both_distances(s, 1, 0), step = distance(s[-1], s[0]);
  v128_t roughness = inner, spread = inner;
  UNROLLED for (int i = 2; i <= imin(reach, 3); ++i) {
    roughness = wasm_i16x8_max(roughness, both_distances(s, i, i - 1));
    spread = wasm_i16x8_max(spread, both_distances(s, i, 0));
  }
  const v128_t across = wasm_i16x8_add(wasm_i16x8_add(step, step), wasm_u16x8_shr(distance(s[-2], s[1]), 1));
  const v128_t lanes = wasm_v128_not(wasm_v128_or(wasm_i16x8_gt(across, limit.across), wasm_i16x8_gt(roughness, limit.within)));
  if (!wasm_v128_any_true(lanes)) return;

  UNROLLED for (int i = -seen; i < seen; ++i) out[i] = s[i];
  const v128_t beyond_flat = wasm_i16x8_splat((int16_t)((1 << EXTRA_BITS) + 1));
  const v128_t flat = reach > 1 ? wasm_v128_and(lanes, wasm_i16x8_gt(beyond_flat, spread)) : wasm_i16x8_splat(0);
  if (reach == 1 || wasm_v128_any_true(wasm_v128_xor(lanes, flat))) nudge(out, s, lanes, wasm_i16x8_gt(inner, limit.sharp) HIGHBD_TAIL_SUFFIX);
  if (reach > 1 && wasm_v128_any_true(flat)) smooth(out, s, imin(reach, 3), flat);
  if (reach == 6) {
    const v128_t far_spread = wasm_i16x8_max(both_distances(s, 4, 0), wasm_i16x8_max(both_distances(s, 5, 0), both_distances(s, 6, 0)));
    const v128_t all_flat = wasm_v128_and(flat, wasm_i16x8_gt(beyond_flat, far_spread));
    if (wasm_v128_any_true(all_flat)) {
      smooth(out, s, 6, all_flat);
      store_lines(at, stride, out, is_upright ? -8 : -6, 0, is_upright);
      return store_lines(at, stride, out, 0, is_upright ? 8 : 6, is_upright);
    }
  }
  const int changed = is_upright ? 4 : reach < 3 ? 2 : 3;
  store_lines(at, stride, out, -changed, changed, is_upright);
}

typedef void edge_filter(pixel* at, ptrdiff_t stride, v128_t across, v128_t within, v128_t sharp HIGHBD_DECL_SUFFIX);

#define FILTER(name, reach, is_upright)                                                                                     \
  NEVER_INLINE static void name(pixel* at, ptrdiff_t stride, v128_t across, v128_t within, v128_t sharp HIGHBD_DECL_SUFFIX) { \
    filter(at, stride, (limits){across, within, sharp}, reach, is_upright HIGHBD_TAIL_SUFFIX);                              \
  }
FILTER(upright_4, 1, true)
FILTER(upright_6, 2, true)
FILTER(upright_8, 3, true)
FILTER(upright_16, 6, true)
FILTER(level_4, 1, false)
FILTER(level_6, 2, false)
FILTER(level_8, 3, false)
FILTER(level_16, 6, false)

ALWAYS_INLINE v128_t halves(int low, int high, int shift) {
  return wasm_i16x8_shl(wasm_i64x2_shuffle(wasm_i16x8_splat((int16_t)low), wasm_i16x8_splat((int16_t)high), 0, 2), (uint32_t)shift);
}

// masks[i] has a bit for each unit that takes the filter of the i-th width.
ALWAYS_INLINE void filter_line(pixel* line, ptrdiff_t stride, const uint32_t* masks, const uint8_t (*levels)[4], ptrdiff_t level_stride, const Av1FilterLUT* table, bool is_chroma,
                               bool is_upright HIGHBD_DECL_SUFFIX) {
  const uint32_t widest = is_chroma ? 0 : masks[2], wider = masks[1] & ~widest;
  const ptrdiff_t along = is_upright ? level_stride : 1, behind = is_upright ? 1 : level_stride;
  for (uint32_t left = masks[0] | wider | widest; left;) {
    const int first = __builtin_ctz(left), pair = first & ~1;
    const bool is_widest = widest >> first & 1, is_wider = wider >> first & 1;
    const uint32_t units = left & (is_widest ? widest : is_wider ? wider : ~(wider | widest)) & 3u << pair;
    left ^= units;
    int level[2];
    UNROLLED for (int i = 0; i < 2; ++i) {
      const uint8_t(*const here)[4] = levels + (pair + i) * along;
      level[i] = !(units >> (pair + i) & 1) ? 0 : here[0][0] ? here[0][0] : here[-behind][0];
    }
    if (!(level[0] | level[1])) continue;
    edge_filter* const chosen = is_upright ? (is_widest ? upright_16 : !is_wider ? upright_4 : is_chroma ? upright_6 : upright_8)
                                           : (is_widest ? level_16 : !is_wider ? level_4 : is_chroma ? level_6 : level_8);
    chosen(line + 4 * pair * (is_upright ? stride : 1), stride, halves(level[0] ? table->e[level[0]] : -1, level[1] ? table->e[level[1]] : -1, EXTRA_BITS),
           halves(table->i[level[0]], table->i[level[1]], EXTRA_BITS), halves(level[0] >> 4, level[1] >> 4, EXTRA_BITS) HIGHBD_TAIL_SUFFIX);
  }
}

#define LINE(name, is_chroma, is_upright)                                                                          \
  static decl_loopfilter_sb_fn(name) {                                                                             \
    (void)w;                                                                                                       \
    filter_line(dst, PXSTRIDE(stride), mask, lvl, lvl_stride, lut, is_chroma, is_upright HIGHBD_TAIL_SUFFIX); \
  }
LINE(luma_upright, false, true)
LINE(luma_level, false, false)
LINE(chroma_upright, true, true)
LINE(chroma_level, true, false)

void bitfn(__wrap_dav1d_loop_filter_dsp_init)(Dav1dLoopFilterDSPContext* functions) {
  *functions = (Dav1dLoopFilterDSPContext){{{luma_upright, luma_level}, {chroma_upright, chroma_level}}};
}
