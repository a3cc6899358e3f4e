// Codes eight 4x4 blocks at once, one to a lane. Each pixel or coefficient has a vector of its own,
// so a transform is plain arithmetic with no transpose, and one table serves a whole vector.
#ifndef COMPONENTS_KERNELS_LIBWEBP_LOSSY_BATCH_H_
#define COMPONENTS_KERNELS_LIBWEBP_LOSSY_BATCH_H_

#include "components/kernels/libwebp/lossy/lanes.h"
#include "src/enc/vp8i_enc.h"

// The kinds of block, as the format numbers them.
enum { kLumaWithoutDc, kLumaDcs, kChroma, kLumaWithDc };

// Where each coefficient, in raster order, comes in coding order.
static const uint8_t kCodingOrder[16] = {0, 1, 5, 6, 2, 4, 7, 12, 3, 8, 11, 13, 9, 10, 14, 15};

typedef struct {
  lanes pixels[16];
  lanes texture;  // See batch_measure_texture.
} batch_source;

typedef struct {
  lanes prediction[16];
  lanes coefficients[16], levels[16];  // In coding order.
  lanes pixels[16];
  lanes scratch[16];

  // Results of batch_quantize.
  lanes highest_level, ac_count;
  lanes large_levels;  // A bit for each position, from the first that is coded.
  lanes first_symbol, later_rate;
  int longest;

  // Results of batch_reconstruct.
  uint32_t squared_error[kLanes], texture_error[kLanes];
} batch;

// A vector has room for the rates of a block's end, of the levels below kLargeLevel, and the least that any other costs.
enum { kLargeLevel = 6, kEndOfBlock = -1 };

typedef struct {
  lanes rates[NUM_CTX];  // By the level before.
  lanes even_factor, odd_factor, bias, highest_zero;
  struct {
    const uint16_t* costs;  // libwebp's own table.
    int least;              // What `rates` counts of VP8LevelCost for a large level.
  } large[NUM_CTX];
} position_tables;

// How one segment codes one kind of block.
typedef struct {
  position_tables at[17];
  lanes dc_step, ac_step;
  const VP8EncProba* probabilities;
  int kind, first;
} batch_coder;

void batch_set_rates(batch_coder* coder, const VP8EncProba* probabilities, int kind);
void batch_set_quantizer(batch_coder* coder, const VP8Matrix* matrix);

// Sets the source's texture: a weighted sum of its Hadamard transform's magnitudes, modulo 65536.
void batch_measure_texture(batch_source* source);

// From the prediction to the coefficients.
void batch_transform(batch* blocks, const batch_source* source);

// From the coefficients to the levels.
void batch_quantize(batch* blocks, const batch_coder* coder);

// From the levels to the pixels and their errors. `dc` is the first coefficient, already multiplied by its step.
void batch_reconstruct(batch* blocks, const batch_source* source, v128_t dc, v128_t ac_step, bool wants_texture);

// What a block costs beyond its batch_least_rate, which is `least`. The context is how many of its two neighbours have a level.
int batch_rate_beyond(const batch* blocks, int lane, const batch_coder* coder, int context, int least);

void batch_copy_levels(const batch* blocks, int lane, int16_t levels[16]);

// The Walsh-Hadamard transform, in place. It is its own inverse, but for scale.
void batch_hadamard(lanes (*blocks)[16], int rounding, int shift);

ALWAYS_INLINE v128_t batch_symbol_rate(const lanes tables[NUM_CTX], v128_t symbol, v128_t context) {
  // A swizzle gives 0 for an index out of range, so each lane gets something from one table only.
  const v128_t entry = add(symbol, wasm_i16x8_mul(context, splat(kLanes)));
  const v128_t bytes = add(wasm_i16x8_mul(entry, splat(0x0202)), splat(0x0100 - kEndOfBlock * 0x0202));
  const v128_t table_size = wasm_i8x16_splat(sizeof(lanes)), bytes_in_second = wasm_i8x16_sub(bytes, table_size);
  return wasm_v128_or(wasm_v128_or(wasm_i8x16_swizzle(tables[0].all, bytes), wasm_i8x16_swizzle(tables[1].all, bytes_in_second)),
                      wasm_i8x16_swizzle(tables[2].all, wasm_i8x16_sub(bytes_in_second, table_size)));
}

// No more than each block's cost, and equal to it but in the lanes of batch_rough_lanes.
ALWAYS_INLINE v128_t batch_least_rate(const batch* blocks, const batch_coder* coder, v128_t context) {
  return wasm_u16x8_add_sat(blocks->later_rate.all, batch_symbol_rate(coder->at[coder->first].rates, blocks->first_symbol.all, context));
}

// A later rate up to this leaves room in 16 bits for the first level's and a mode's.
enum { kMostSafeRate = 48000 };

ALWAYS_INLINE uint32_t batch_rough_lanes(const batch* blocks) {
  const v128_t doubts = wasm_v128_or(blocks->large_levels.all, wasm_u16x8_sub_sat(blocks->later_rate.all, splat(kMostSafeRate)));
  return wasm_i16x8_bitmask(is_zero(doubts)) ^ 255;
}

ALWAYS_INLINE uint32_t batch_nonzero_lanes(const batch* blocks) { return wasm_i16x8_bitmask(is_zero(blocks->highest_level.all)) ^ 255; }

#endif
