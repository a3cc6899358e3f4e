// Compares the kernels on pixels and floats with libaom's C. Each check returns the first round that differs, or 0.

#include "components/kernels/aom/library.h"

#include "av1/common/cdef_block.h"
#include "av1/encoder/cnn.h"
#include "av1/encoder/ml.h"
#include "components/kernels/seeded.h"

enum { kStride = 144, kArea = 130 * kStride };

static _Alignas(32) uint8_t mine[kArea], yours[kArea], source[kArea];

static void start(uint32_t round) {
  random_bytes(source, 1024, round);
  memset(mine, 7, kArea);
  memset(yours, 7, kArea);
}

#define PAIR(name) {name##_simd128, name##_c},
#define ANY_OF(table) table[random_below(sizeof table / sizeof *table)]

uint32_t check_predictions(uint32_t rounds) {
#define MODE(name, width, height) PAIR(aom_##name##_predictor_##width##x##height)
#define MODES(W, H) \
  MODE(dc, W, H) MODE(dc_top, W, H) MODE(dc_left, W, H) MODE(dc_128, W, H) MODE(v, W, H) MODE(h, W, H) MODE(paeth, W, H) MODE(smooth, W, H) MODE(smooth_v, W, H) MODE(smooth_h, W, H)
  static __typeof__(aom_v_predictor_4x4_c)* const kPairs[][2] = {TRANSFORM_SIZES(MODES)};
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round);
    __auto_type pair = ANY_OF(kPairs);
    pair[0](mine, kStride, source + 16, source + 512);
    pair[1](yours, kStride, source + 16, source + 512);
    if (memcmp(mine, yours, kArea)) return round;
  }
  return 0;
}

uint32_t check_angles(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round);
    int degrees;
    do degrees = (int)random_below(90);
    while (!dr_intra_derivative[degrees]);
    const int size = (int)random_below(TX_SIZES_ALL), width = tx_size_wide[size], height = tx_size_high[size], across = dr_intra_derivative[degrees], down = dr_intra_derivative[90 - degrees];
    const int top_doubled = width + height <= 16 && degrees > 50 && random_below(2), left_doubled = width + height <= 16 && degrees < 40 && random_below(2);
#define ON_BOTH(name, ...) (name##_simd128(mine, kStride, width, height, source + 16, source + 512, __VA_ARGS__), name##_c(yours, kStride, width, height, source + 16, source + 512, __VA_ARGS__))
    if (round % 3 == 0) ON_BOTH(av1_dr_prediction_z1, top_doubled, across, 1);
    if (round % 3 == 1) ON_BOTH(av1_dr_prediction_z2, top_doubled, left_doubled, across, down);
    if (round % 3 == 2) ON_BOTH(av1_dr_prediction_z3, top_doubled, 1, across);
    if (memcmp(mine, yours, kArea)) return round;
  }
  return 0;
}

uint32_t check_differences(uint32_t rounds) {
#define MEASURES(W, H) {W, H, PAIR(aom_sad##W##x##H) PAIR(aom_sad##W##x##H##x4d) PAIR(aom_variance##W##x##H)},
  static const struct {
    int width, height;
    __typeof__(aom_sad4x4_c)* sad[2];
    __typeof__(aom_sad4x4x4d_c)* sads[2];
    __typeof__(aom_variance4x4_c)* variance[2];
  } kSizes[] = {BLOCK_SIZES(MEASURES)};
  for (uint32_t round = 1; round <= rounds; ++round) {
    random_bytes(mine, kArea, round);
    random_bytes(yours, kArea, round / 4);
    if (round % 16 == 3) memset(yours, 0, kArea);
    __auto_type size = &ANY_OF(kSizes);
    const uint8_t* const four[4] = {yours, yours + 1, yours + 5, yours + kStride};
    static struct {
      uint32_t sad, sads[4], skipping[5], variance, squares;
      int16_t differences[128 * 128];
    } results[2];
    for (int i = 0; i < 2; ++i) {
      results[i].sad = size->sad[i](mine, kStride, yours + 1, 131);
      size->sads[i](mine, kStride, four, 131, results[i].sads);
      (i ? aom_sad_skip_16x32x4d_c : aom_sad_skip_16x32x4d)(mine, kStride, four, 131, results[i].skipping);
      results[i].skipping[4] = (i ? aom_sad_skip_4x16_c : aom_sad_skip_4x16)(mine, kStride, yours, 131);
      results[i].variance = size->variance[i](mine, kStride, yours + 1, 131, &results[i].squares);
      (i ? aom_subtract_block_c : aom_subtract_block)(size->height, size->width, results[i].differences, 128, mine, kStride, yours + 1, 131);
    }
    if (memcmp(results, results + 1, sizeof *results)) return round;
  }
  return 0;
}

uint32_t check_deringing(uint32_t rounds) {
  static __typeof__(cdef_filter_8_0_c)* const kTheirs[] = {cdef_filter_8_0_c, cdef_filter_8_1_c, cdef_filter_8_2_c, cdef_filter_8_3_c};
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(round);
    for (int i = 0; i < 1024 && round % 2; ++i) source[i] = 100 + source[i] % 9;
    uint16_t padded[12 * CDEF_BSTRIDE], *const block = padded + 2 * CDEF_BSTRIDE + 2;
    cdef_copy_rect8_8bit_to_16bit(padded, CDEF_BSTRIDE, source, 20, 12, 12);
    for (int y = 0; y < 12; ++y) {
      if (padded[y * CDEF_BSTRIDE + 11] != source[20 * y + 11]) return round;
      if (round % 5 == 0) padded[y * CDEF_BSTRIDE] = padded[y * CDEF_BSTRIDE + 1] = padded[y] = padded[CDEF_BSTRIDE + y] = CDEF_VERY_LARGE;
    }
    int32_t contrasts[2];
    const int direction = cdef_find_dir(block, CDEF_BSTRIDE, contrasts, 0);
    if (direction != cdef_find_dir_c(block, CDEF_BSTRIDE, contrasts + 1, 0) || contrasts[0] != contrasts[1]) return round;
    const int primary = random_below(3) ? (int)random_below(16) : 0, secondary = (1 << random_below(4)) / 2, damping = 2 + (int)random_below(5);
    const int width = 4 << random_below(2), height = 4 << random_below(2);
    cdef_filter_8_0(mine, kStride, block, primary, secondary, direction, damping, damping, 0, width, height);
    kTheirs[!secondary + 2 * !primary](yours, kStride, block, primary, secondary, direction, damping, damping, 0, width, height);
    if (memcmp(mine, yours, kArea)) return round;
  }
  return 0;
}

uint32_t check_networks(uint32_t rounds) {
  static float numbers[20000], results[2][20][64];
  for (uint32_t round = 1; round <= rounds; ++round) {
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; ++i) numbers[i] = (float)(int32_t)random_word() / 0x1p31f;
    const NN_CONFIG network = {1 + (int)random_below(40), 1 + (int)random_below(16), (int)random_below(3), {1 + (int)random_below(64), 1 + (int)random_below(64)},
                               {numbers, numbers + 4000, numbers + 9000}, {numbers + 1, numbers + 99, numbers + 200}};
    const int side = round % 2 ? 5 : 2;
    const CNN_LAYER_CONFIG layer = {.in_channels = 1 + (int)random_below(20), .out_channels = round % 3 ? 20 : 4, .filter_width = side, .filter_height = side,
                                    .skip_width = side - round % 2, .skip_height = side - round % 2, .weights = numbers, .bias = numbers + 7, .pad = PADDING_VALID};
    for (int i = 0; i < 2; ++i) {
      const float* inputs[20];
      float* outputs[20];
      for (int channel = 0; channel < 20; ++channel) inputs[channel] = numbers + 300 * channel, outputs[channel] = results[i][channel];
      (i ? av1_cnn_convolve_no_maxpool_padding_valid_c : av1_cnn_convolve_no_maxpool_padding_valid)(inputs, 13, 11, 14, &layer, outputs, 7, 0, layer.in_channels * layer.out_channels, 1);
      (i ? av1_nn_predict_c : av1_nn_predict)(numbers + 500, &network, round % 4 == 0, results[i][0] + 48);
    }
    if (memcmp(results[0], results[1], sizeof *results)) return round;
  }
  return 0;
}

uint32_t check_moves(uint32_t rounds) {
  __typeof__(memcpy) __wrap_memcpy;
  __typeof__(memset) __wrap_memset;
  for (uint32_t round = 1; round <= rounds; ++round) {
    start(0);
    const int size = (int)random_below(round % 2 ? 40 : 600), width = 2 << random_below(7);
    __wrap_memcpy(mine + 3, source + 5, size);
    __wrap_memset(mine + 1001, source[0], size);
    for (volatile int i = 0; i < size; ++i) yours[3 + i] = source[5 + i], yours[1001 + i] = source[0];
    aom_convolve_copy(source, 130, mine + 2000, kStride, width, 4);
    aom_convolve_copy_c(source, 130, yours + 2000, kStride, width, 4);
    if (memcmp(mine, yours, kArea)) return round;
  }
  return 0;
}
