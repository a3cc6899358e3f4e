// Takes the place of jddctmgr.c, with the results of jidctint.c at full size and of jidctred.c at 4, 2 and 1 samples a side.
//
// Each algorithm is linear in integers up to its final shift, so each output is a fixed sum of products, and a dot
// instruction does two of them. Neither pass needs a transpose: the first has a column to a lane, and the second an
// output to a lane, with each pair of inputs loaded into all lanes. A block that has only its DC, or only its low
// quarter, takes a shorter way.
//
// A damaged file can have values that pass 16 bits, or samples so far out of range that upstream wraps them. Such a
// block is noticed on the way, and done again in scalars.

#include "components/kernels/libjpeg_turbo/idct.h"

enum { kConstantBits = 13, kExtraBits = 2, kFirstShift = kConstantBits - kExtraBits, kSecondShift = kConstantBits + kExtraBits + 3 };
enum { kLastInLowQuarter = 9, kCentre = 128, kSampleBits = 10 };  // Upstream keeps this many bits of a sample before it clamps.

// At sides of 8 and 4, rows and columns are in the order 0 2 1 3 4 6 5 7, and each two rows are interleaved.
static int paired_index(int row, int column) {
  return (row / 4 * 2 + row % 2) * 16 + (column / 4 * 4 + column % 2 * 2 + column / 2 % 2) * 2 + row / 2 % 2;
}

// A side of 2 takes the DC, and then fours: the odd rows of column 0, and the odd columns of row 0 and of each odd row.
enum { kIgnored = 1, kFirstColumnAt = 4, kFirstRowAt = 8, kOddRowsAt = 12, kOddLength = 28 };

static int odd_index(int row, int column) {
  if ((row && row % 2 == 0) || (column && column % 2 == 0)) return kIgnored;
  if (!column) return row ? kFirstColumnAt + row / 2 : 0;
  return (row ? kOddRowsAt + row / 2 * 4 : kFirstRowAt) + column / 2;
}

// For the pairs of inputs 0 2, 1 3, 4 6 and 5 7, their weights in the first half of the outputs, at sides of 8 and 4.
// The second half mirrors it, with the odd inputs negated. Each halving of the side adds a bit to the weights.
static const int16_t kWeights[2][4][4][2] = {
    {
        {{8192, 10703}, {8192, 4433}, {8192, -4433}, {8192, -10703}},
        {{11363, 9633}, {9633, -2259}, {6437, -11362}, {2260, -6436}},
        {{8192, 4433}, {-8192, -10704}, {-8192, 10704}, {8192, -4433}},
        {{6437, 2260}, {-11362, -6436}, {2261, 9633}, {9633, -11363}},
    },
    {
        {{16384, 15137}, {16384, -15137}},
        {{20995, 7373}, {8697, -17799}},
        {{0, -6270}, {0, 6270}},
        {{-4926, -4176}, {11893, -1730}},
    },
};

// The weights of the odd inputs at a side of 2.
static const int32_t kOddWeights[4] = {29692, -10426, 6967, -5906};

// A component's dct_table. The constants are here because V8 would build each from scalars at each use.
typedef struct {
  int16_t halfway[8][8];
  coefficients scratch, quantizers;
  uint8_t order[64];
  uint32_t odd_factors[kOddLength];  // At a side of 2, each quantizer times its weight in the first pass.
  int32_t odd_weights[4], row_signs[4], column_signs[4];
  int16_t column_weights[4][4][8];  // kWeights, each in all lanes.
  int16_t row_weights[4][8];
  uint8_t output_order[16], column_order[16];
  int16_t zeros[8], ones[8], lowest[8], highest[8];
  int16_t too_coarse[8];  // Not zero if a quantizer passes 15 bits.
  int32_t second_rounding[4], first_rounding[4];  // Last, as it is read first.
} transformer;

// An output and its mirror image, which share their products.
typedef struct {
  v128_t front, back;
} mirrored;

// A dequantized block: for each pair of rows, its left and its right columns.
typedef struct {
  v128_t left[4], right[4];
  v128_t too_large;  // Not zero if a product may not have fitted 16 bits.
} operands;

static inline JSAMPLE wrap_and_clamp(uint32_t sum, int shift) {
  const int32_t level = kCentre + ((int32_t)(sum << (32 - kSampleBits - shift)) >> (32 - kSampleBits));
  return (JSAMPLE)MAX(0, MIN(level, 255));
}

// One output of a line whose inputs are `pitch` apart. It wraps where upstream's `long` does.
static unsigned long weigh_line(const int32_t* line, int pitch, int side, int output, int shift) {
  unsigned long sum = 1ul << (shift - 1);
  for (int i = 0; i < 8; ++i) {
    const long weight = kWeights[side == 4][i / 4 * 2 + i % 2][MIN(output, side - 1 - output)][i / 2 % 2];
    sum += (unsigned long)line[i * pitch] * (unsigned long)(i % 2 && 2 * output >= side ? -weight : weight);
  }
  return sum;
}

// For a side of 8 or 4.
COLD SMALL static void transform_in_scalars(const transformer* t, const int16_t* block, int side, JSAMPARRAY rows, size_t column) {
  const int first_shift = kFirstShift + (side == 4), second_shift = kSecondShift + (side == 4);
  int32_t dequantized[64], halfway[64];
  bool has_ac[8] = {0};
  for (int i = 0; i <= kLast; ++i) {
    const int row = i / 8, index = paired_index(row, i % 8);
    dequantized[i] = block[index] * (uint16_t)t->quantizers.values[index];
    has_ac[i % 8] |= row % side && block[index];
  }
  for (int i = 0; i < 8 * side; ++i) {
    // Upstream's short cut for a column keeps high bits that the long way loses.
    const int32_t* const line = dequantized + i % 8;
    halfway[i] = has_ac[i % 8] ? (int32_t)((long)weigh_line(line, 8, side, i / 8, first_shift) >> first_shift)
                               : (int32_t)((uint32_t)*line << kExtraBits);
  }
  for (int i = 0; i < side * side; ++i) {
    rows[i / side][column + i % side] = wrap_and_clamp((uint32_t)weigh_line(halfway + i / side * 8, 1, side, i % side, second_shift), second_shift);
  }
}

ALWAYS_INLINE v128_t dequantize(const void* values, const void* quantizers, operands* in) {
  const v128_t a = wasm_v128_load(values), b = wasm_v128_load(quantizers);
  in->too_large = wasm_v128_or(in->too_large, wasm_i16x8_q15mulr_sat(a, b));
  return wasm_i16x8_mul(a, b);
}

ALWAYS_INLINE mirrored weigh(const v128_t pairs[4], const v128_t weights[4], bool low_only, v128_t rounding, int shift) {
  v128_t even = wasm_i32x4_add(wasm_i32x4_dot_i16x8(pairs[0], weights[0]), rounding), odd = wasm_i32x4_dot_i16x8(pairs[1], weights[1]);
  if (!low_only) {
    even = wasm_i32x4_add(even, wasm_i32x4_dot_i16x8(pairs[2], weights[2]));
    odd = wasm_i32x4_add(odd, wasm_i32x4_dot_i16x8(pairs[3], weights[3]));
  }
  return (mirrored){wasm_i32x4_shr(wasm_i32x4_add(even, odd), shift), wasm_i32x4_shr(wasm_i32x4_sub(even, odd), shift)};
}

ALWAYS_INLINE bool is_in_range(const transformer* t, v128_t least, v128_t most, v128_t too_large) {
  const v128_t too_high = wasm_i16x8_gt(most, wasm_v128_load(t->highest)), too_low = wasm_i16x8_gt(wasm_v128_load(t->lowest), least);
  return !wasm_v128_any_true(wasm_v128_or(too_large, wasm_v128_or(too_high, too_low)));
}

// Returns whether the result is right. A value that saturates halfway puts some sample out of range.
ALWAYS_INLINE bool transform_to_8(transformer* t, v128_t rounding, const operands* in, bool low_only, JSAMPARRAY rows, size_t column) {
  v128_t weights[4];
  UNROLLED for (int y = 0; y < 4; ++y) {
    for (int i = 0; i < 4; ++i) weights[i] = wasm_v128_load(t->column_weights[i][y]);
    const mirrored a = weigh(in->left, weights, low_only, rounding, kFirstShift);
    const mirrored b = low_only ? a : weigh(in->right, weights, false, rounding, kFirstShift);
    wasm_v128_store(t->halfway[y], wasm_i16x8_narrow_i32x4(a.front, b.front));
    wasm_v128_store(t->halfway[7 - y], wasm_i16x8_narrow_i32x4(a.back, b.back));
  }
  // Or the compiler would turn the loads below into shuffles.
  __asm__ volatile("" ::: "memory");

  rounding = wasm_v128_load(t->second_rounding);
  const v128_t order = wasm_v128_load(t->output_order);
  v128_t most = wasm_i16x8_splat(0), least = most;
  for (int i = 0; i < 4; ++i) weights[i] = wasm_v128_load(t->row_weights[i]);
  UNROLLED for (int y = 6; y >= 0; y -= 2) {
    v128_t two[2];
    for (int row = 0; row < 2; ++row) {
      v128_t pairs[4];
      for (int i = 0; i < 4; ++i) pairs[i] = wasm_v128_load32_splat(t->halfway[y + row] + 2 * i);
      const mirrored samples = weigh(pairs, weights, low_only, rounding, kSecondShift);
      two[row] = wasm_i16x8_narrow_i32x4(samples.front, samples.back);
      most = wasm_i16x8_max(most, two[row]);
      least = wasm_i16x8_min(least, two[row]);
    }
    const v128_t bytes = wasm_i8x16_swizzle(wasm_u8x16_narrow_i16x8(two[0], two[1]), order);
    wasm_v128_store64_lane(rows[y + 1] + column, bytes, 1);
    wasm_v128_store64_lane(rows[y] + column, bytes, 0);
  }
  return is_in_range(t, least, most, in->too_large);
}

// Returns whether the result is right. The second pass has a row to a lane.
ALWAYS_INLINE bool transform_to_4(const transformer* t, v128_t rounding, const operands* in, bool low_only, JSAMPARRAY rows, size_t column) {
  v128_t weights[2][4], halfway[4], too_large = in->too_large;
  UNROLLED for (int y = 0; y < 2; ++y) {
    for (int i = 0; i < 4; ++i) weights[y][i] = wasm_v128_load(t->column_weights[i][y]);
    const mirrored a = weigh(in->left, weights[y], low_only, rounding, kFirstShift + 1);
    const mirrored b = low_only ? a : weigh(in->right, weights[y], false, rounding, kFirstShift + 1);
    halfway[y] = wasm_i16x8_narrow_i32x4(a.front, b.front);
    halfway[3 - y] = wasm_i16x8_narrow_i32x4(a.back, b.back);
  }
  for (int y = 0; y < 4; ++y) too_large = wasm_v128_or(too_large, wasm_i16x8_q15mulr_sat(halfway[y], wasm_v128_load(t->ones)));

  const v128_t upper_left = wasm_i32x4_shuffle(halfway[0], halfway[1], 0, 4, 1, 5), upper_right = wasm_i32x4_shuffle(halfway[0], halfway[1], 2, 6, 3, 7);
  const v128_t lower_left = wasm_i32x4_shuffle(halfway[2], halfway[3], 0, 4, 1, 5), lower_right = wasm_i32x4_shuffle(halfway[2], halfway[3], 2, 6, 3, 7);
  const v128_t pairs[4] = {wasm_i64x2_shuffle(upper_left, lower_left, 0, 2), wasm_i64x2_shuffle(upper_left, lower_left, 1, 3),
                           wasm_i64x2_shuffle(upper_right, lower_right, 0, 2), wasm_i64x2_shuffle(upper_right, lower_right, 1, 3)};
  rounding = wasm_v128_load(t->second_rounding);
  const mirrored outer = weigh(pairs, weights[0], low_only, rounding, kSecondShift + 1), inner = weigh(pairs, weights[1], low_only, rounding, kSecondShift + 1);
  const v128_t left = wasm_i16x8_narrow_i32x4(outer.front, inner.front), right = wasm_i16x8_narrow_i32x4(inner.back, outer.back);
  const v128_t bytes = wasm_i8x16_swizzle(wasm_u8x16_narrow_i16x8(left, right), wasm_v128_load(t->output_order));
  wasm_v128_store32_lane(rows[3] + column, bytes, 3);
  wasm_v128_store32_lane(rows[2] + column, bytes, 2);
  wasm_v128_store32_lane(rows[1] + column, bytes, 1);
  wasm_v128_store32_lane(rows[0] + column, bytes, 0);
  return is_in_range(t, wasm_i16x8_min(left, right), wasm_i16x8_max(left, right), too_large);
}

// For a block that has only its DC.
ALWAYS_INLINE void fill(const transformer* t, coefficients* block, int side, JSAMPARRAY rows, size_t column) {
  const uint64_t eight = wrap_and_clamp((uint32_t)block->values[0] * (uint16_t)t->quantizers.values[0] + 4, 3) * UINT64_C(0x0101010101010101);
  block->values[0] = 0;
  UNROLLED for (int y = 7; y >= 0; --y) {
    if (y < side) memcpy(rows[y] + column, &eight, (size_t)side);
  }
}

ALWAYS_INLINE void transform_paired(transformer* t, coefficients* block, int side, bool low_only, JSAMPARRAY rows, size_t column) {
  const v128_t rounding = wasm_v128_load(t->first_rounding);
  const int pairs = low_only ? 2 : 4;
  operands in = {.too_large = wasm_v128_load(t->too_coarse)};
  for (int i = pairs - 1; i >= 0; --i) {
    if (!low_only) in.right[i] = dequantize(block->values + 16 * i + 8, t->quantizers.values + 16 * i + 8, &in);
    in.left[i] = dequantize(block->values + 16 * i, t->quantizers.values + 16 * i, &in);
  }
  const bool is_right = side == 8 ? transform_to_8(t, rounding, &in, low_only, rows, column) : transform_to_4(t, rounding, &in, low_only, rows, column);
  if (__builtin_expect(!is_right, 0)) transform_in_scalars(t, block->values, side, rows, column);
  // A zero that the compiler cannot see, or it would make these a memory.fill, which is a call.
  const v128_t zero = wasm_v128_load(t->zeros);
  // Of a low quarter, only the left halves of two pairs of rows need it.
  for (int i = 2 * pairs - 1 - low_only; i >= 0; i -= 1 + low_only) wasm_v128_store(block->values + 8 * i, zero);
}

ALWAYS_INLINE v128_t odd_products(const transformer* t, v128_t values, int at) { return wasm_i32x4_mul(values, wasm_v128_load(t->odd_factors + at)); }

ALWAYS_INLINE v128_t add_halves(v128_t a) { return wasm_i32x4_add(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1)); }

// Works in 32 bits, and so wraps as upstream does. The result's lanes are the top and bottom at the left, and then at the right.
ALWAYS_INLINE void transform_to_2(const transformer* t, coefficients* block, JSAMPARRAY rows, size_t column) {
  enum { kEvenBits = kConstantBits + 2, kShift = kFirstShift + 2 };
  const v128_t rounding = wasm_v128_load(t->first_rounding), zero = wasm_v128_load(t->zeros);
  v128_t odd = zero, any = zero;
  UNROLLED for (int at = kOddLength - 4; at >= kOddRowsAt; at -= 4) {
    const v128_t values = wasm_i32x4_load16x4(block->values + at);
    any = wasm_v128_or(any, values);
    odd = wasm_i32x4_add(odd, odd_products(t, values, at));
  }
  // Upstream's short cut for a column keeps high bits that the long way loses.
  const v128_t first_row = odd_products(t, wasm_i32x4_load16x4(block->values + kFirstRowAt), kFirstRowAt), has_no_ac = wasm_i32x4_eq(any, zero);
  const v128_t even = wasm_i32x4_add(wasm_i32x4_shl(first_row, kEvenBits), rounding), alone = wasm_i32x4_shl(first_row, kExtraBits);
  const v128_t lost = wasm_v128_and(has_no_ac, wasm_i32x4_sub(alone, wasm_i32x4_shr(even, kShift))), weights = wasm_v128_load(t->odd_weights);
  const v128_t top = wasm_i32x4_mul(wasm_i32x4_add(wasm_i32x4_shr(wasm_i32x4_add(even, odd), kShift), lost), weights);
  const v128_t bottom = wasm_i32x4_mul(wasm_i32x4_add(wasm_i32x4_shr(wasm_i32x4_sub(even, odd), kShift), lost), weights);
  const v128_t across = add_halves(wasm_i32x4_add(wasm_i32x4_shuffle(top, bottom, 0, 4, 1, 5), wasm_i32x4_shuffle(top, bottom, 2, 6, 3, 7)));

  v128_t down = add_halves(odd_products(t, wasm_i32x4_load16x4(block->values + kFirstColumnAt), kFirstColumnAt));
  down = wasm_i32x4_mul(wasm_i32x4_add(down, wasm_i32x4_shuffle(down, down, 1, 0, 3, 2)), wasm_v128_load(t->row_signs));
  const v128_t dc = wasm_i32x4_splat((int32_t)((uint32_t)block->values[0] * t->odd_factors[0] << kEvenBits));
  const v128_t first_column = wasm_i32x4_shl(wasm_i32x4_shr(wasm_i32x4_add(wasm_i32x4_add(dc, rounding), down), kShift), kEvenBits);

  const v128_t sums = wasm_i32x4_add(wasm_i32x4_add(first_column, wasm_v128_load(t->second_rounding)), wasm_i32x4_mul(across, wasm_v128_load(t->column_signs)));
  const v128_t wrapped = wasm_i32x4_shr(wasm_i32x4_shl(sums, 32 - kSampleBits - (kSecondShift + 2)), 32 - kSampleBits);
  const v128_t by_rows = wasm_i32x4_shuffle(wrapped, wrapped, 0, 2, 1, 3), levels = wasm_i16x8_narrow_i32x4(by_rows, by_rows);
  const uint32_t four = (uint32_t)wasm_i32x4_extract_lane(wasm_i8x16_narrow_i16x8(levels, levels), 0) ^ kCentre * 0x01010101u;
  memcpy(rows[1] + column, &(uint16_t){(uint16_t)(four >> 16)}, 2);
  memcpy(rows[0] + column, &(uint16_t){(uint16_t)four}, 2);
  UNROLLED for (int at = 24; at >= 0; at -= 8) wasm_v128_store(block->values + at, zero);
}

ALWAYS_INLINE void transform_each(transformer* table, int side, coefficients* blocks, const uint8_t* ends, size_t count, JSAMPARRAY rows, size_t column) {
  ROLLED for (size_t i = 0; i < count; ++i, column += (size_t)side) {
    transformer* const t = WITHOUT_ORIGIN(table);
    coefficients* const block = WITHOUT_ORIGIN(blocks + i);
    if (side == 2) {
      transform_to_2(t, block, rows, column);
    } else if (side > 2 && ends[i] > kLastInLowQuarter) {
      transform_paired(t, block, side, false, rows, column);
    } else if (side > 2 && ends[i]) {
      transform_paired(t, block, side, true, rows, column);
    } else {
      fill(t, block, side, rows, column);
    }
  }
}

NEVER_INLINE void transform_blocks(const jpeg_component_info* component, coefficients* blocks, const uint8_t* ends, size_t count,
                                   JSAMPARRAY rows, size_t column) {
  transformer* const t = component->dct_table;
  switch (component->DCT_scaled_size) {
    case 8:
      transform_each(t, 8, blocks, ends, count, rows, column);
      break;
    case 4:
      transform_each(t, 4, blocks, ends, count, rows, column);
      break;
    case 2:
      transform_each(t, 2, blocks, ends, count, rows, column);
      break;
    default:
      transform_each(t, 1, blocks, ends, count, rows, column);
  }
}

const uint8_t* order_of(const jpeg_component_info* component) { return ((const transformer*)component->dct_table)->order; }

// Puts a block from upstream's order into the paired one, and returns its end.
ALWAYS_INLINE uint8_t pair_up_block(const transformer* t, const JCOEF* block, coefficients* paired) {
  const v128_t order = wasm_v128_load(t->column_order);
  v128_t r[8];
  for (int y = 7; y >= 0; --y) r[y] = wasm_v128_load(block + 8 * y);
  UNROLLED for (int i = 3; i >= 0; --i) {
    const v128_t a = r[i / 2 * 4 + i % 2], b = r[i / 2 * 4 + i % 2 + 2];
    wasm_v128_store(paired->values + 16 * i + 8, wasm_i8x16_swizzle(wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15), order));
    wasm_v128_store(paired->values + 16 * i, wasm_i8x16_swizzle(wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11), order));
  }
  const v128_t lower = wasm_v128_or(wasm_v128_or(r[4], r[5]), wasm_v128_or(r[6], r[7]));
  const v128_t upper = wasm_v128_or(r[1], wasm_v128_or(r[2], r[3]));
  if (wasm_v128_any_true(lower) || wasm_i64x2_extract_lane(wasm_v128_or(r[0], upper), 1)) return kLast;
  return wasm_i64x2_extract_lane(upper, 0) | wasm_i64x2_extract_lane(r[0], 0) >> 16 ? kLastInLowQuarter : 0;
}

// Upstream's method, for a block in its order.
static void transform_natural(j_decompress_ptr jpeg, jpeg_component_info* component, JCOEFPTR block, JSAMPARRAY rows, JDIMENSION column) {
  (void)jpeg;
  transformer* const t = component->dct_table;
  uint8_t end = kLast;
  if (component->DCT_scaled_size > 2) {
    end = pair_up_block(t, block, &t->scratch);
  } else {
    const int count = component->DCT_scaled_size == 2 ? DCTSIZE2 : 1;
    for (int i = 0; i < count; ++i) t->scratch.values[t->order[i]] = block[jpeg_natural_order[i]];
  }
  transform_blocks(component, &t->scratch, &end, 1, rows, column);
}

// A component that no scan had keeps quantizers of zero.
SMALL static void load_quantizers(j_decompress_ptr jpeg) {
  for (int c = 0; c < jpeg->num_components; ++c) {
    const JQUANT_TBL* const table = jpeg->comp_info[c].quant_table;
    transformer* const t = jpeg->comp_info[c].dct_table;
    for (int i = 0; table && i <= kLast; ++i) {
      const int row = jpeg_natural_order[i] / 8, index = t->order[i];
      const uint32_t quantizer = table->quantval[jpeg_natural_order[i]];
      t->quantizers.values[index] = (int16_t)quantizer;
      t->too_coarse[0] |= quantizer > INT16_MAX;
      if (index < kOddLength) t->odd_factors[index] = row % 2 ? quantizer * (uint32_t)kOddWeights[row / 2] : quantizer;
    }
  }
}

SMALL static void prepare(transformer* t, int side) {
  const int halvings = __builtin_ctz(8 / side);
  for (int i = 0; i <= kLast; ++i) t->order[i] = (uint8_t)(side > 2 ? paired_index : odd_index)(jpeg_natural_order[i] / 8, jpeg_natural_order[i] % 8);
  memcpy(t->row_weights, kWeights[0], sizeof t->row_weights);
  for (int i = 0; i < 16; ++i) wasm_v128_store(t->column_weights[i / 4][i % 4], wasm_v128_load32_splat(kWeights[side == 4][i / 4][i % 4]));
  memcpy(t->odd_weights, kOddWeights, sizeof kOddWeights);
  wasm_v128_store(t->row_signs, wasm_i32x4_make(1, -1, 1, -1));
  wasm_v128_store(t->column_signs, wasm_i32x4_make(1, 1, -1, -1));
  wasm_v128_store(t->output_order, side == 8 ? wasm_i8x16_make(0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12)
                                             : wasm_i8x16_make(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
  wasm_v128_store(t->column_order, wasm_i8x16_make(0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15));
  wasm_v128_store(t->first_rounding, wasm_i32x4_splat(1 << (kFirstShift + halvings - 1)));
  // A side of 2 adds the centre last.
  wasm_v128_store(t->second_rounding, wasm_i32x4_splat((side > 2 ? 2 * kCentre + 1 : 1) << (kSecondShift + halvings - 1)));
  wasm_v128_store(t->ones, wasm_i16x8_splat(1));
  wasm_v128_store(t->lowest, wasm_i16x8_splat(kCentre - (1 << (kSampleBits - 1))));
  wasm_v128_store(t->highest, wasm_i16x8_splat(kCentre + (1 << (kSampleBits - 1)) - 1));
}

SMALL void jinit_inverse_dct(j_decompress_ptr jpeg) {
  if (jpeg->dct_method != JDCT_ISLOW || DCTSIZE % jpeg->min_DCT_scaled_size) ERREXIT(jpeg, JERR_NOT_COMPILED);
  jpeg->idct = allocate(jpeg, sizeof *jpeg->idct);
  jpeg->idct->start_pass = load_quantizers;
  for (int c = 0; c < jpeg->num_components; ++c) {
    jpeg->idct->inverse_DCT[c] = transform_natural;
    prepare(jpeg->comp_info[c].dct_table = allocate(jpeg, sizeof(transformer)), jpeg->comp_info[c].DCT_scaled_size);
  }
}
