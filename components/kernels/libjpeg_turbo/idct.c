// Takes the place of jddctmgr.c, with the results of jidctint.c at full size.
//
// That algorithm is linear in integers up to its final shift, so each output is a fixed sum of products, and a dot
// instruction does two of them. Neither pass needs a transpose: the first has a column to a lane, and the second an
// output to a lane, with each pair of inputs loaded into all lanes. A block that has only its DC, or only its low
// quarter, takes a shorter way.
//
// A damaged file can have values that pass 16 bits, or samples so far out of range that upstream wraps them. Such a
// block is noticed on the way, and done again in scalars.

#include "components/kernels/libjpeg_turbo/idct.h"

enum { kConstantBits = 13, kExtraBits = 2, kFirstShift = kConstantBits - kExtraBits, kSecondShift = kConstantBits + kExtraBits + 3 };
enum { kLastInLowQuarter = 9, kCentre = 128, kSampleBits = 10 };  // Upstream keeps this many bits of a sample before it clamps.

// For the pairs of inputs 0 2, 1 3, 4 6 and 5 7, their weights in outputs 0 to 3. Outputs 7 to 4 negate the odd inputs.
static const int16_t kWeights[4][4][2] = {
    {{8192, 10703}, {8192, 4433}, {8192, -4433}, {8192, -10703}},
    {{11363, 9633}, {9633, -2259}, {6437, -11362}, {2260, -6436}},
    {{8192, 4433}, {-8192, -10704}, {-8192, 10704}, {8192, -4433}},
    {{6437, 2260}, {-11362, -6436}, {2261, 9633}, {9633, -11363}},
};

// A component's dct_table. The constants are here because V8 would build each from scalars at each use.
typedef struct {
  int16_t halfway[8][8];
  uint16_t natural_quantizers[64];
  paired_block quantizers;
  int16_t column_weights[4][4][8];  // kWeights, each in all lanes.
  int16_t row_weights[4][8];
  uint8_t output_order[16], column_order[16];
  int16_t zeros[8], lowest[8], highest[8];
  int16_t too_coarse[8];  // Not zero if a quantizer passes 15 bits.
  int32_t second_rounding[4], first_rounding[4];  // Last, as it is read first.
} transformer;

// An output and its mirror image, 7 less its number, which share their products.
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
static unsigned long weigh_line(const int32_t* line, int pitch, int output, int shift) {
  unsigned long sum = 1ul << (shift - 1);
  for (int i = 0; i < 8; ++i) {
    const long weight = kWeights[i / 4 * 2 + i % 2][MIN(output, 7 - output)][i / 2 % 2];
    sum += (unsigned long)line[i * pitch] * (unsigned long)(i % 2 && output >= 4 ? -weight : weight);
  }
  return sum;
}

COLD static void transform_in_scalars(const transformer* t, const int16_t* block, bool paired, JSAMPARRAY rows, size_t column) {
  int32_t dequantized[64], halfway[64];
  bool has_ac[8] = {0};
  for (int i = 0; i <= kLast; ++i) {
    const int32_t value = block[paired ? paired_index(i) : i];
    dequantized[i] = value * t->natural_quantizers[i];
    has_ac[i % 8] |= i >= 8 && value;
  }
  for (int i = 0; i <= kLast; ++i) {
    // Upstream's short cut for a column keeps high bits that the long way loses.
    const int32_t* const line = dequantized + i % 8;
    halfway[i] = has_ac[i % 8] ? (int32_t)((long)weigh_line(line, 8, i / 8, kFirstShift) >> kFirstShift)
                               : (int32_t)((uint32_t)*line << kExtraBits);
  }
  for (int i = 0; i <= kLast; ++i) {
    rows[i / 8][column + i % 8] = wrap_and_clamp((uint32_t)weigh_line(halfway + i / 8 * 8, 1, i % 8, kSecondShift), kSecondShift);
  }
}

ALWAYS_INLINE v128_t dequantize(const void* coefficients, const void* quantizers, operands* in) {
  const v128_t a = wasm_v128_load(coefficients), b = wasm_v128_load(quantizers);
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

// Returns whether the result is right. A value that saturates halfway puts some sample out of range.
ALWAYS_INLINE bool transform(transformer* t, v128_t rounding, const operands* in, bool low_only, JSAMPARRAY rows, size_t column) {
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
  const v128_t too_high = wasm_i16x8_gt(most, wasm_v128_load(t->highest)), too_low = wasm_i16x8_gt(wasm_v128_load(t->lowest), least);
  return !wasm_v128_any_true(wasm_v128_or(in->too_large, wasm_v128_or(too_high, too_low)));
}

// For a block that has only its DC.
ALWAYS_INLINE void fill(const transformer* t, int32_t dc, JSAMPARRAY rows, size_t column) {
  const uint64_t eight = wrap_and_clamp((uint32_t)dc * t->natural_quantizers[0] + 4, 3) * UINT64_C(0x0101010101010101);
  UNROLLED for (int y = 7; y >= 0; --y) memcpy(rows[y] + column, &eight, sizeof eight);
}

ALWAYS_INLINE void transform_paired(transformer* t, paired_block* block, bool low_only, JSAMPARRAY rows, size_t column) {
  const v128_t rounding = wasm_v128_load(t->first_rounding);
  const int pairs = low_only ? 2 : 4;
  operands in = {.too_large = wasm_v128_load(t->too_coarse)};
  for (int i = pairs - 1; i >= 0; --i) {
    if (!low_only) in.right[i] = dequantize(block->values + 16 * i + 8, t->quantizers.values + 16 * i + 8, &in);
    in.left[i] = dequantize(block->values + 16 * i, t->quantizers.values + 16 * i, &in);
  }
  const bool is_right = transform(t, rounding, &in, low_only, rows, column);
  if (__builtin_expect(!is_right, 0)) transform_in_scalars(t, block->values, true, rows, column);
  // A zero that the compiler cannot see, or it would make these a memory.fill, which is a call.
  const v128_t zero = wasm_v128_load(t->zeros);
  // Of a low quarter, only the left halves of two pairs of rows need it.
  for (int i = 2 * pairs - 1 - low_only; i >= 0; i -= 1 + low_only) wasm_v128_store(block->values + 8 * i, zero);
}

NEVER_INLINE void transform_blocks(const jpeg_component_info* component, paired_block* blocks, const uint8_t* ends, size_t count,
                                   JSAMPARRAY rows, size_t column) {
  transformer* const table = component->dct_table;
  for (size_t i = 0; i < count; ++i, column += 8) {
    transformer* const t = WITHOUT_ORIGIN(table);
    paired_block* const block = WITHOUT_ORIGIN(blocks + i);
    if (ends[i] > kLastInLowQuarter) {
      transform_paired(t, block, false, rows, column);
    } else if (ends[i]) {
      transform_paired(t, block, true, rows, column);
    } else {
      fill(t, block->values[0], rows, column);
      block->values[0] = 0;
    }
  }
}

ALWAYS_INLINE bool pair_and_transform(transformer* t, const JCOEF* block, bool low_only, JSAMPARRAY rows, size_t column) {
  const v128_t rounding = wasm_v128_load(t->first_rounding), order = wasm_v128_load(t->column_order);
  operands in = {.too_large = wasm_v128_load(t->too_coarse)};
  UNROLLED for (int i = low_only ? 1 : 3; i >= 0; --i) {
    const int at = 8 * (i / 2 * 4 + i % 2);
    const v128_t b = dequantize(block + at + 16, t->natural_quantizers + at + 16, &in);
    const v128_t a = dequantize(block + at, t->natural_quantizers + at, &in);
    in.left[i] = wasm_i8x16_swizzle(wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11), order);
    in.right[i] = wasm_i8x16_swizzle(wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15), order);
  }
  return transform(t, rounding, &in, low_only, rows, column);
}

// Upstream's method, for a block in its order.
static void transform_natural(j_decompress_ptr jpeg, jpeg_component_info* component, JCOEFPTR block, JSAMPARRAY rows, JDIMENSION column) {
  (void)jpeg;
  transformer* const t = component->dct_table;
  v128_t r[8];
  for (int y = 7; y >= 0; --y) r[y] = wasm_v128_load(block + 8 * y);
  const v128_t lower = wasm_v128_or(wasm_v128_or(r[4], r[5]), wasm_v128_or(r[6], r[7]));
  const v128_t upper = wasm_v128_or(r[1], wasm_v128_or(r[2], r[3]));
  bool is_right = true;
  if (wasm_v128_any_true(lower) || wasm_i64x2_extract_lane(wasm_v128_or(r[0], upper), 1)) {
    is_right = pair_and_transform(t, block, false, rows, column);
  } else if (wasm_i64x2_extract_lane(upper, 0) | wasm_i64x2_extract_lane(r[0], 0) >> 16) {
    is_right = pair_and_transform(t, block, true, rows, column);
  } else {
    fill(t, block[0], rows, column);
  }
  if (!is_right) transform_in_scalars(t, block, false, rows, column);
}

// A component that no scan had keeps quantizers of zero.
static void load_quantizers(j_decompress_ptr jpeg) {
  for (int c = 0; c < jpeg->num_components; ++c) {
    const JQUANT_TBL* const table = jpeg->comp_info[c].quant_table;
    transformer* const t = jpeg->comp_info[c].dct_table;
    for (int i = 0; table && i <= kLast; ++i) {
      t->quantizers.values[paired_index(i)] = (int16_t)(t->natural_quantizers[i] = table->quantval[i]);
      t->too_coarse[0] |= table->quantval[i] > INT16_MAX;
    }
  }
}

void jinit_inverse_dct(j_decompress_ptr jpeg) {
  if (jpeg->dct_method != JDCT_ISLOW || jpeg->min_DCT_scaled_size != DCTSIZE) ERREXIT(jpeg, JERR_NOT_COMPILED);
  jpeg->idct = allocate(jpeg, sizeof *jpeg->idct);
  jpeg->idct->start_pass = load_quantizers;
  for (int c = 0; c < jpeg->num_components; ++c) {
    transformer* const t = jpeg->comp_info[c].dct_table = allocate(jpeg, sizeof *t);
    jpeg->idct->inverse_DCT[c] = transform_natural;
    memcpy(t->row_weights, kWeights, sizeof kWeights);
    for (int i = 0; i < 16; ++i) wasm_v128_store(t->column_weights[i / 4][i % 4], wasm_v128_load32_splat(kWeights[i / 4][i % 4]));
    wasm_v128_store(t->output_order, wasm_i8x16_make(0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12));
    wasm_v128_store(t->column_order, wasm_i8x16_make(0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15));
    wasm_v128_store(t->first_rounding, wasm_i32x4_splat(1 << (kFirstShift - 1)));
    wasm_v128_store(t->second_rounding, wasm_i32x4_splat((2 * kCentre + 1) << (kSecondShift - 1)));
    wasm_v128_store(t->lowest, wasm_i16x8_splat(kCentre - (1 << (kSampleBits - 1))));
    wasm_v128_store(t->highest, wasm_i16x8_splat(kCentre + (1 << (kSampleBits - 1)) - 1));
  }
}
