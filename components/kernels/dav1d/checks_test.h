// Compares the kernels of one BITDEPTH with dav1d's C. Each check returns the first round that differs, or 0.

#include "components/kernels/dav1d/depth.h"
#include "components/kernels/seeded.h"

#define BOTH_TABLES(Type, init, ...)                            \
  __typeof__(bitfn(init)) bitfn(__real_##init);                 \
  Type ours = {0}, theirs = {0};                                \
  bitfn(init)(&ours, ##__VA_ARGS__);                            \
  bitfn(__real_##init)(&theirs, ##__VA_ARGS__)

enum { kWidth = 448, kHeight = 160, kBytes = kWidth * sizeof(pixel), kOrigin = 16 * kWidth + 32 };

static _Alignas(64) pixel mine[kHeight * kWidth], yours[kHeight * kWidth], source[kHeight * kWidth];
static int bitdepth_max;

// By the round: noise, extremes, or slopes with a little noise, on which the filters act.
static void fill(pixel* to, int count, uint32_t round) {
  const int level = (int)random_below(bitdepth_max), spread = (1 + (int)random_below(round % 4 == 2 ? 3 : 12)) << EXTRA_BITS;
  for (int i = 0; i < count; ++i) {
    to[i] = (pixel)(round % 4 == 0 ? (int)random_word() & bitdepth_max : round % 4 == 1 ? (int)random_below(2) * bitdepth_max : imin(level + (int)random_below(spread), bitdepth_max));
  }
}

static void start(uint32_t round, int rows) {
  bitdepth_max = kIsDeep ? 1023 | 4095 * (int)random_below(2) : 255;
  fill(source, 3 * kWidth + 7, round);
  for (int y = 0; y < rows + 32; ++y) {
    memcpy(mine + y * kWidth, source + random_below(2 * kWidth), kBytes);
    memcpy(yours + y * kWidth, mine + y * kWidth, kBytes);
  }
}

static bool differ(int rows) { return memcmp(mine, yours, (rows + 32) * kBytes) != 0; }

#define ON_BOTH(function, ...) (ours.function(mine + kOrigin, kBytes, __VA_ARGS__), theirs.function(yours + kOrigin, kBytes, __VA_ARGS__))

uint32_t bitfn(check_transforms)(uint32_t rounds) {
  BOTH_TABLES(Dav1dInvTxfmDSPContext, dav1d_itx_dsp_init, 0);
  for (uint32_t round = 1; round <= rounds; ++round) {
    int size, type;
    do size = (int)random_below(N_RECT_TX_SIZES), type = random_below(3) ? (int)random_below(N_TX_TYPES_PLUS_LL) : DCT_DCT;
    while (!theirs.itxfm_add[size][type]);
    const int width = imin(4 * dav1d_txfm_dimensions[size].w, 32), height = imin(4 * dav1d_txfm_dimensions[size].h, 32);
    start(round, 64);
    const int last = (int)random_below(1 + random_below(width * height)), most = (bitdepth_max + 1) << 7 >> random_below(12);
    coef first[1024] = {0}, second[1024];
    for (int i = 0; i <= last; ++i) {
      const int kind = dav1d_tx_type_class[type], at = kind == TX_CLASS_2D ? dav1d_scans[size][i] : kind == TX_CLASS_H ? i : i % width * height + i / width;
      first[at] = (coef)((int)random_below(2 * most) - most);
    }
    memcpy(second, first, sizeof first);
    ours.itxfm_add[size][type](mine + kOrigin, kBytes, first, last HIGHBD_TAIL_SUFFIX);
    theirs.itxfm_add[size][type](yours + kOrigin, kBytes, second, last HIGHBD_TAIL_SUFFIX);
    if (differ(64) || memcmp(first, second, sizeof first)) return round;
  }
  return 0;
}

uint32_t bitfn(check_deblocking)(uint32_t rounds) {
  BOTH_TABLES(Dav1dLoopFilterDSPContext, dav1d_loop_filter_dsp_init);
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round, 128);
    Av1FilterLUT table;
    dav1d_calc_eih(&table, (int)random_below(8));
    uint8_t levels[34 * 34][4];
    for (int i = 0; i < 34 * 34; ++i) levels[i][0] = (uint8_t)(random_below(4) ? random_below(64) : 0);
    const uint32_t masks[3] = {random_word(), random_word(), random_word() & random_word()};
    ON_BOTH(loop_filter_sb[round / 4 % 2][round / 8 % 2], masks, levels + 35, 34, &table, 32 HIGHBD_TAIL_SUFFIX);
    if (differ(128)) return round;
  }
  return 0;
}

uint32_t bitfn(check_deringing)(uint32_t rounds) {
  BOTH_TABLES(Dav1dCdefDSPContext, dav1d_cdef_dsp_init);
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round, 8);
    unsigned contrasts[2];
    const int direction = ours.dir(mine + kOrigin, kBytes, contrasts HIGHBD_TAIL_SUFFIX);
    if (direction != theirs.dir(yours + kOrigin, kBytes, contrasts + 1 HIGHBD_TAIL_SUFFIX) || contrasts[0] != contrasts[1]) return round;
    const int primary = random_below(3) ? (int)random_below(16 << EXTRA_BITS) : 0, secondary = primary && random_below(2) ? 0 : 1 << random_below(3) << EXTRA_BITS;
    const int damping = 2 + (int)random_below(5) + EXTRA_BITS, edges = (int)random_below(16);
    ON_BOTH(fb[round % 3], (const pixel(*)[2])source, source + 20, source + 50, primary, secondary, direction, damping, edges HIGHBD_TAIL_SUFFIX);
    if (differ(8)) return round;
  }
  return 0;
}

static int angle_for(int mode) {
  static const uint8_t kAngles[] = {3, 6, 9, 14, 17, 20, 23, 26, 29, 32, 36, 39, 42, 45, 48, 51, 54, 58, 61, 64, 67, 70, 73, 76, 81, 84, 87};
  return mode == FILTER_PRED ? (int)random_below(5) : (kAngles[random_below(sizeof kAngles)] + 90 * (mode == Z2_PRED) + 180 * (mode == Z3_PRED)) | (int)random_below(4) << 9;
}

uint32_t bitfn(check_predictions)(uint32_t rounds) {
  BOTH_TABLES(Dav1dIntraPredDSPContext, dav1d_intra_pred_dsp_init);
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round, 64);
    const TxfmInfo* const shape = &dav1d_txfm_dimensions[random_below(N_RECT_TX_SIZES)];
    const int width = 4 * shape->w, height = 4 * shape->h, mode = (int)random_below(N_IMPL_INTRA_PRED_MODES + 2), angle = angle_for(mode);
    const int room_across = 1 + (int)random_below(2 * width), room_down = 1 + (int)random_below(2 * height);
    const pixel* const corner = source + 200;
    if (mode < N_IMPL_INTRA_PRED_MODES) {
      ON_BOTH(intra_pred[mode], corner, width, height, angle, room_across, room_down HIGHBD_TAIL_SUFFIX);
    } else if (mode == N_IMPL_INTRA_PRED_MODES) {
      uint8_t indices[64 * 32 + 4];
      for (size_t i = 0; i < sizeof indices; ++i) indices[i] = random_word() & 0x77;
      ON_BOTH(pal_pred, source, indices, width, height);
    } else if (width <= 32 && height <= 32) {
      static const uint8_t kFlatModes[] = {DC_PRED, LEFT_DC_PRED, TOP_DC_PRED, DC_128_PRED};
      const int absent_columns = (int)random_below(shape->w), absent_rows = (int)random_below(shape->h), alpha = (int)random_below(33) - 16, flat = kFlatModes[random_below(4)];
      int16_t details[2][32 * 32 + 8] = {0};
      ours.cfl_ac[round % 3](details[0], mine, kBytes, absent_columns, absent_rows, width, height);
      theirs.cfl_ac[round % 3](details[1], yours, kBytes, absent_columns, absent_rows, width, height);
      if (memcmp(details[0], details[1], sizeof details[0])) return round;
      ON_BOTH(cfl_pred[flat], corner, width, height, details[0], alpha HIGHBD_TAIL_SUFFIX);
    }
    if (differ(64)) return round;
  }
  return 0;
}

uint32_t bitfn(check_restoration)(uint32_t rounds) {
  BOTH_TABLES(Dav1dLoopRestorationDSPContext, dav1d_loop_restoration_dsp_init, 0);
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round, 64);
    // Only a picture's last stripe and last unit can have any size.
    const int edges = (int)random_below(16), width = edges & LR_HAVE_RIGHT ? 32 << random_below(4) : 1 + (int)random_below(384);
    const int height = edges & LR_HAVE_BOTTOM ? 28 + 4 * (int)random_below(10) : 1 + (int)random_below(64);
    const pixel(*const left)[4] = (const pixel(*)[4])source;
    LooprestorationParams settings = {0};
    if (round % 3 == 0) {
      for (int i = 0; i < 2; ++i) {
        int16_t* const taps = settings.filter[i];
        taps[0] = taps[6] = (int16_t)(random_below(16) - 5), taps[1] = taps[5] = (int16_t)(random_below(32) - 23), taps[2] = taps[4] = (int16_t)(random_below(64) - 17);
        taps[3] = (int16_t)((i || kIsDeep) * 128 - 2 * (taps[0] + taps[1] + taps[2]));
      }
      ON_BOTH(wiener[0], left, yours + 8, width, height, &settings, edges HIGHBD_TAIL_SUFFIX);
    } else {
      const uint16_t* const strengths = dav1d_sgr_params[random_below(16)];
      settings.sgr.s0 = strengths[0], settings.sgr.s1 = strengths[1];
      settings.sgr.w0 = (int16_t)(random_below(128) - 96), settings.sgr.w1 = (int16_t)(160 - (int)random_below(128) - settings.sgr.w0);
      ON_BOTH(sgr[!!strengths[0] + 2 * !!strengths[1] - 1], left, yours + 8, width, height, &settings, edges HIGHBD_TAIL_SUFFIX);
    }
    // A filter may write to the end of its vector.
    for (int y = 0; y < height; ++y) pixel_copy(mine + kOrigin + y * kWidth + width, yours + kOrigin + y * kWidth + width, -width & 7);
    if (differ(64)) return round;
  }
  return 0;
}
