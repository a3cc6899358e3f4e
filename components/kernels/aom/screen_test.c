// Compares the kernels for screenshots with libaom's C. Each check returns the first round that differs, or 0.

#include "components/kernels/aom/library.h"

#include "av1/encoder/tokenize.h"
#include "components/kernels/seeded.h"
#include "wasm_rules/libs/guard/guard.h"

__typeof__(av1_cost_color_map) __real_av1_cost_color_map;
__typeof__(av1_hash_table_create) __real_av1_hash_table_create;
__typeof__(av1_add_to_hash_map_by_row_with_precal_data) __real_av1_add_to_hash_map_by_row_with_precal_data;
__typeof__(av1_hash_table_count) __real_av1_hash_table_count;
__typeof__(av1_hash_get_first_iterator) __real_av1_hash_get_first_iterator;

uint32_t check_palettes(uint32_t rounds) {
  static MACROBLOCK x;
  static MB_MODE_INFO mode, *modes = &mode;
  static uint8_t map[MAX_SB_SQUARE];
  x.e_mbd.mi = &modes;
  for (uint32_t round = 1; round <= rounds; ++round) {
    const BLOCK_SIZE size = (BLOCK_SIZE)random_below(BLOCK_SIZES_ALL);
    if (!av1_allow_palette(1, size)) continue;
    const uint32_t plane = random_below(2), colours = PALETTE_MIN_SIZE + random_below(PALETTE_SIZES), calm = 1 + random_below(4);
    int(*const costs)[PALETTE_COLORS] = (plane ? x.mode_costs.palette_uv_color_cost : x.mode_costs.palette_y_color_cost)[colours - PALETTE_MIN_SIZE];
    for (int i = 0; i < PALETTE_COLOR_INDEX_CONTEXTS * PALETTE_COLORS; ++i) costs[i / PALETTE_COLORS][i % PALETTE_COLORS] = (int)random_below(8000);
    for (int i = 0; i < 64 * 64; ++i) map[i] = (uint8_t)(random_below(calm) ? 1 : random_below(colours));
    mode.palette_mode_info.palette_size[plane] = (uint8_t)colours;
    x.e_mbd.plane[plane].color_index_map = map;
    x.e_mbd.plane[plane].subsampling_x = (int)random_below(plane + 1), x.e_mbd.plane[plane].subsampling_y = (int)random_below(plane + 1);
    // The block may overhang the picture. These are in eighths of a pixel.
    x.e_mbd.mb_to_right_edge = -64 * (int)random_below((block_size_wide[size] + 7) / 8), x.e_mbd.mb_to_bottom_edge = -64 * (int)random_below((block_size_high[size] + 7) / 8);
    if (av1_cost_color_map(&x, (int)plane, size, TX_4X4, PALETTE_MAP) != __real_av1_cost_color_map(&x, (int)plane, size, TX_4X4, PALETTE_MAP)) return round;
  }
  return 0;
}

static void compare_tables(void* argument) {
  enum { kMostSide = 150 };
  static uint32_t hashes[kMostSide * kMostSide];
  hash_table ours = {0}, theirs = {0};
  const int width = 1 + (int)random_below(kMostSide), height = 1 + (int)random_below(kMostSide), side = 4 << random_below(6);
  const uint32_t kinds = 1 << random_below(10);
  for (int i = 0; i < width * height; ++i) hashes[i] = random_below(3) << 16 | random_below(kinds) * 127;
  if (!av1_hash_table_create(&ours) || !av1_add_to_hash_map_by_row_with_precal_data(&ours, hashes, width, height, side)) return;
  if (!__real_av1_hash_table_create(&theirs) || !__real_av1_add_to_hash_map_by_row_with_precal_data(&theirs, hashes, width, height, side)) return;
  for (uint32_t key = 0; key < 6 << 16; ++key) {
    const int count = av1_hash_table_count(&ours, key);
    if (count != __real_av1_hash_table_count(&theirs, key)) return;
    if (count && memcmp(av1_hash_get_first_iterator(&ours, key).pointer, __real_av1_hash_get_first_iterator(&theirs, key).pointer, count * sizeof(block_hash))) return;
  }
  *(bool*)argument = true;
}

uint32_t check_copies(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    bool agree = false;
    wasm_guard(compare_tables, &agree);
    if (!agree) return round;
  }
  return 0;
}
