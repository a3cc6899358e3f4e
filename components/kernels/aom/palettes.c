// The cost of a block's indices into its palette.

#include "components/kernels/aom/library.h"

#include "av1/encoder/tokenize.h"

// On the top and left edges, the one neighbour ranks first.
static int edge_cost(const int* costs, const uint8_t* map, int step, int count) {
  int sum = 0;
  ROLLED for (; count > 1; --count, map += step) sum += costs[map[step] == *map ? 0 : map[step] + (map[step] < *map)];
  return sum;
}

// The low and the high bytes of the costs of two contexts.
typedef struct {
  v128_t low, high;
} cost_bytes;

static cost_bytes bytes_of(const int* costs) {
  const v128_t first = wasm_u16x8_narrow_i32x4(wasm_v128_load(costs), wasm_v128_load(costs + 4)), second = wasm_u16x8_narrow_i32x4(wasm_v128_load(costs + 8), wasm_v128_load(costs + 12));
  return (cost_bytes){wasm_i8x16_shuffle(first, second, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30),
                      wasm_i8x16_shuffle(first, second, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)};
}

// Gives 8 * (context - 1) + rank. The neighbours' indices rank first, and the others follow in their own order.
ALWAYS_INLINE v128_t codes_at(const uint8_t* at, int stride) {
  const v128_t here = wasm_v128_load(at), left = wasm_v128_load(at - 1), above = wasm_v128_load(at - stride), corner = wasm_v128_load(at - stride - 1);
  const v128_t sides_agree = wasm_i8x16_eq(left, above), corner_agrees = wasm_v128_or(wasm_i8x16_eq(corner, left), wasm_i8x16_eq(corner, above));
  const v128_t first = wasm_v128_bitselect(corner, wasm_u8x16_min(left, above), corner_agrees), one = wasm_i8x16_splat(1);
  const v128_t is_side = wasm_v128_or(wasm_i8x16_eq(here, left), wasm_i8x16_eq(here, above));
  v128_t rank = wasm_i8x16_sub(here, wasm_i8x16_gt(left, here));
  rank = wasm_i8x16_sub(rank, wasm_v128_andnot(wasm_i8x16_gt(above, here), sides_agree));
  rank = wasm_i8x16_sub(rank, wasm_v128_andnot(wasm_i8x16_gt(corner, here), corner_agrees));
  rank = wasm_v128_bitselect(wasm_i8x16_add(wasm_i8x16_splat(2), sides_agree), rank, wasm_i8x16_eq(here, corner));
  rank = wasm_v128_andnot(wasm_v128_bitselect(one, rank, is_side), wasm_i8x16_eq(here, first));
  return wasm_v128_or(rank, wasm_v128_or(wasm_v128_and(sides_agree, wasm_i8x16_splat(16)), wasm_v128_and(corner_agrees, wasm_i8x16_splat(8))));
}

// The stride is a power of two, so the rows are taken as one run.
static int inner_cost(const int (*costs)[PALETTE_COLORS], const uint8_t* map, int stride, int rows, int columns) {
  const cost_bytes apart = bytes_of(costs[1]), agreeing = bytes_of(costs[3]);
  const v128_t lanes = wasm_i8x16_make(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  v128_t sum = wasm_i32x4_splat(0);
  ROLLED for (int at = stride + 1; at < rows * stride; at += 16) {
    const v128_t column_before = wasm_v128_and(wasm_i8x16_add(lanes, wasm_i8x16_splat((int8_t)(at - 1))), wasm_i8x16_splat((int8_t)(stride - 1)));
    const v128_t counts = wasm_v128_and(wasm_i8x16_lt(column_before, wasm_i8x16_splat((int8_t)(columns - 1))), wasm_i8x16_lt(lanes, wasm_i8x16_splat((int8_t)AOMMIN(rows * stride - at, 16))));
    const v128_t codes = wasm_v128_bitselect(codes_at(map + at, stride), wasm_i8x16_splat(64), counts), later = wasm_i8x16_sub(codes, wasm_i8x16_splat(16));
    const v128_t low = wasm_v128_or(wasm_i8x16_swizzle(apart.low, codes), wasm_i8x16_swizzle(agreeing.low, later));
    const v128_t high = wasm_v128_or(wasm_i8x16_swizzle(apart.high, codes), wasm_i8x16_swizzle(agreeing.high, later));
    sum = wasm_i32x4_add(sum, wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(low)));
    sum = wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(wasm_u16x8_extadd_pairwise_u8x16(high), wasm_i16x8_splat(256)));
  }
  return sum_of_4(sum);
}

int __wrap_av1_cost_color_map(const MACROBLOCK* x, int plane, BLOCK_SIZE size, TX_SIZE, COLOR_MAP_TYPE) {
  const MACROBLOCKD* const xd = &x->e_mbd;
  const int(*const costs)[PALETTE_COLORS] = (plane ? x->mode_costs.palette_uv_color_cost : x->mode_costs.palette_y_color_cost)[xd->mi[0]->palette_mode_info.palette_size[plane] - PALETTE_MIN_SIZE];
  const uint8_t* const map = xd->plane[plane].color_index_map;
  int stride, rows, columns;
  av1_get_block_dimensions(size, plane, xd, &stride, NULL, &rows, &columns);
  return edge_cost(costs[0], map, 1, columns) + edge_cost(costs[0], map, stride, rows) + inner_cost(costs, map, stride, rows, columns);
}
