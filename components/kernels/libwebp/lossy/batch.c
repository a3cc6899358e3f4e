// The steps of batch.h. Each has the integer arithmetic of its counterpart in dsp/enc.c, rounding included, so the levels
// and errors are upstream's. Sums stay in 16 bits, and a block whose rate or error may pass that is measured again.

#include "components/kernels/libwebp/lossy/batch.h"

#include <stddef.h>
#include <stdlib.h>

#include "src/enc/cost_enc.h"

SMALL void batch_set_quantizer(batch_coder* coder, const VP8Matrix* matrix) {
  for (int i = 0; i < 16; ++i) {
    position_tables* const at = &coder->at[kCodingOrder[i]];
    // Negated, since the reciprocal of the least step is 32768.
    at->even_factor.all = factors(-matrix->iq[i], 0);
    at->odd_factor.all = factors(0, -matrix->iq[i]);
    at->bias.all = wasm_u32x4_splat(matrix->bias[i] + matrix->sharpen[i] * matrix->iq[i]);
    at->highest_zero.all = splat((int)matrix->zthresh[i] - matrix->sharpen[i]);
  }
  coder->dc_step.all = splat(matrix->q[0]);
  coder->ac_step.all = splat(matrix->q[1]);
}

ALWAYS_INLINE int level_rate(const batch_coder* coder, int position, int context, int level) {
  // libwebp's tables leave out the flag that a block goes on where the context is 0, as only the first level has it there.
  const int flag = position == coder->first && !context ? VP8BitCost(1, coder->probabilities->coeffs[coder->kind][position][0][0]) : 0;
  return flag + VP8LevelCost(coder->probabilities->remapped_costs[coder->kind][position][context], level);
}

ALWAYS_INLINE int16_t* tabled_rates(const batch_coder* coder, int position, int context) {
  return (int16_t*)&coder->at[position].rates[context] - kEndOfBlock;
}

SMALL void batch_set_rates(batch_coder* coder, const VP8EncProba* probabilities, int kind) {
  *coder = (batch_coder){.probabilities = probabilities, .kind = kind, .first = kind == kLumaWithoutDc};
  for (int position = coder->first; position < 16; ++position) {
    for (int context = 0; context < NUM_CTX; ++context) {
      int16_t* const table = tabled_rates(coder, position, context);
      for (int level = 0; level <= kLargeLevel; ++level) table[level] = (int16_t)level_rate(coder, position, context, level);
      // The cheapest level of a category is its first.
      for (int start = 7; start <= MAX_VARIABLE_LEVEL; start = 2 * start - 3) {
        const int rate = level_rate(coder, position, context, start);
        if (rate < table[kLargeLevel]) table[kLargeLevel] = (int16_t)rate;
      }
      const uint16_t* const costs = coder->at[position].large[context].costs = probabilities->remapped_costs[kind][position][context];
      coder->at[position].large[context].least = table[kLargeLevel] - (table[0] - costs[0]);
      if (position == coder->first || context) {
        table[kEndOfBlock] = (int16_t)VP8BitCost(0, probabilities->coeffs[kind][VP8EncBands[position]][context][0]);
      }
    }
  }
}

ALWAYS_INLINE int context_after(int level) { return abs(level) < 2 ? abs(level) : 2; }

// For a block whose rate may not have fitted 16 bits.
NEVER_INLINE static int whole_rate(const batch* blocks, int lane, const batch_coder* coder, int context) {
  int length = 16, rate = 0;
  while (!blocks->levels[length - 1].lane[lane]) --length;
  for (int position = coder->first; position < length; ++position) {
    rate += level_rate(coder, position, context, abs(blocks->levels[position].lane[lane]));
    context = context_after(blocks->levels[position].lane[lane]);
  }
  return rate + tabled_rates(coder, length, context)[kEndOfBlock];
}

NEVER_INLINE int batch_rate_beyond(const batch* blocks, int lane, const batch_coder* coder, int first_context, int least) {
  if ((uint16_t)blocks->later_rate.lane[lane] > kMostSafeRate) return whole_rate(blocks, lane, coder, first_context) - least;
  const int first = coder->first;
  int beyond = 0;
  for (uint32_t large = (uint32_t)(uint16_t)blocks->large_levels.lane[lane] << first; large; large &= large - 1) {
    const int position = __builtin_ctz(large);
    // Before the first level there is a coefficient, which is read but not used.
    const int16_t* previous = (const int16_t*)((const char*)blocks + offsetof(batch, levels)) + kLanes * (position - 1) + lane;
    previous = WITHOUT_ORIGIN(previous);
    const int level = abs(previous[kLanes]);
    const int context = WITHOUT_ORIGIN(context_after(*previous));
    __auto_type const tables = &coder->at[position].large[position == first ? first_context : context];
    beyond -= tables->least;
    beyond += VP8LevelCost(tables->costs, level);
  }
  return beyond;
}

NEVER_INLINE void batch_copy_levels(const batch* blocks, int lane, int16_t levels[16]) {
  const int16_t* const column = (const int16_t*)blocks->levels + lane;
  UNROLLED for (int position = 15; position >= 0; --position) levels[position] = column[position * kLanes];
}

// The format's sqrt(2) * cos(pi / 8) and sqrt(2) * sin(pi / 8), times 4096.
enum { kCosine = 5352, kSine = 2217 };

NEVER_INLINE void batch_transform(batch* restrict blocks, const batch_source* restrict source) {
  CHECK_BOUNDS_ONCE(blocks);
  CHECK_BOUNDS_ONCE(source);
  // Columns 0 and 2 are left at an eighth of the scale of the others.
  UNROLLED for (int row = 0; row < 16; row += 4) {
    v128_t residual[4];
    UNROLLED for (int x = 0; x < 4; ++x) residual[x] = sub(fetch(&source->pixels[row + x]), fetch(&blocks->prediction[row + x]));
    const v128_t outer = add(residual[0], residual[3]), inner = add(residual[1], residual[2]);
    const wide slopes = pair_up(sub(residual[0], residual[3]), sub(residual[1], residual[2]));
    keep(&blocks->scratch[row], add(outer, inner));
    keep(&blocks->scratch[row + 2], sub(outer, inner));
    keep(&blocks->scratch[row + 1], shift_down(add_products(wide_splat(1812), slopes, kCosine, kSine), 9));
    keep(&blocks->scratch[row + 3], shift_down(add_products(wide_splat(937), slopes, kSine, -kCosine), 9));
  }
  UNROLLED for (int turn = 0; turn < 4; ++turn) {
    const int x = turn / 2 + turn % 2 * 2, scale = x % 2 ? 0 : 3;
    v128_t column[4];
    UNROLLED for (int y = 0; y < 4; ++y) column[y] = fetch(&blocks->scratch[4 * y + x]);
    const v128_t outer = add(add(column[0], column[3]), splat(7 >> scale)), inner = add(column[1], column[2]);
    keep(&blocks->coefficients[kCodingOrder[x]], wasm_i16x8_shr(add(outer, inner), 4 - scale));
    keep(&blocks->coefficients[kCodingOrder[8 + x]], wasm_i16x8_shr(sub(outer, inner), 4 - scale));
    const v128_t outer_slope = sub(column[0], column[3]);
    const wide slopes = pair_up(outer_slope, sub(column[1], column[2]));
    // The second coefficient gains 1 unless the outer slope is 0.
    const wide second = add_products(wide_splat((12000 + 65536) >> scale), slopes, kCosine, kSine);
    const wide fourth = add_products(wide_splat(51000 >> scale), slopes, kSine, -kCosine);
    keep(&blocks->coefficients[kCodingOrder[4 + x]], add(shift_down(second, 16 - scale), is_zero(outer_slope)));
    keep(&blocks->coefficients[kCodingOrder[12 + x]], shift_down(fourth, 16 - scale));
  }
}

// Narrowing saturates, so it keeps what is not 0.
ALWAYS_INLINE v128_t squeeze(const v128_t four[4]) {
  return wasm_i16x8_narrow_i32x4(wasm_i16x8_narrow_i32x4(four[0], four[1]), wasm_i16x8_narrow_i32x4(four[2], four[3]));
}

// A bit for each position at which some block gets a level.
ALWAYS_INLINE uint32_t positions_in_use(batch* blocks, const batch_coder* coder) {
  v128_t quarters[4];
  UNROLLED for (int quarter = 0; quarter < 4; ++quarter) {
    v128_t excess[4];
    UNROLLED for (int i = 0, position = 4 * quarter; i < 4; ++i, ++position) {
      excess[i] = wasm_u16x8_sub_sat(wasm_i16x8_abs(fetch(&blocks->coefficients[position])), fetch(&coder->at[position].highest_zero));
    }
    quarters[quarter] = squeeze(excess);
    keep(blocks->scratch, quarters[quarter]);  // Nothing reads it. It only ends the step.
  }
  const v128_t words[2] = {wasm_i16x8_narrow_i32x4(quarters[0], quarters[1]), wasm_i16x8_narrow_i32x4(quarters[2], quarters[3])};
  return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_i8x16_narrow_i16x8(words[0], words[1]), splat(0))) ^ 0xffff;
}

// Joins the upper halves of the even lanes' 32-bit results and of the odd lanes'.
ALWAYS_INLINE v128_t upper_halves(v128_t even, v128_t odd) {
  return wasm_v128_or(wasm_u32x4_shr(even, 16), wasm_v128_and(odd, factors(0, -1)));
}

// Goes backwards from the last position in use, which tells each lane where its block ends.
NEVER_INLINE void batch_quantize(batch* restrict blocks, const batch_coder* restrict coder) {
  CHECK_BOUNDS_ONCE(blocks);
  CHECK_BOUNDS_ONCE(coder);
  const int first = coder->first;
  const uint32_t in_use = positions_in_use(blocks, coder) & ~(uint32_t)first;
  const int longest = blocks->longest = 31 - __builtin_clz(2 * in_use + 1);
  UNROLLED for (int position = 0; position < 16; ++position) keep(&blocks->levels[position], splat(0));

  v128_t symbol = splat(kEndOfBlock), rate = splat(0), highest = splat(0), large = splat(0), count = splat(0), context = splat(0);
  if (in_use) {
    const position_tables* at = &coder->at[longest];
    lanes* slot = &blocks->coefficients[longest];
    count = splat(longest - first);
    do {
      --at, --slot;
      at = WITHOUT_ORIGIN(at);
      slot = WITHOUT_ORIGIN(slot);
      CHECK_BOUNDS_ONCE(&at[1].rates);
      CHECK_BOUNDS_ONCE(slot + (blocks->levels - blocks->coefficients));
      const v128_t coefficient = fetch(slot), bias = fetch(&at->bias);
      const v128_t magnitude = wasm_i16x8_abs(coefficient), sign = wasm_i16x8_lt(coefficient, splat(0));
      const v128_t even = wasm_i32x4_sub(bias, wasm_i32x4_dot_i16x8(magnitude, fetch(&at->even_factor)));
      const v128_t odd = wasm_i32x4_sub(bias, wasm_i32x4_dot_i16x8(magnitude, fetch(&at->odd_factor)));
      // If the level were known to be positive, the comparisons below would become unsigned ones, which x86 lacks.
      const v128_t level = WITHOUT_ORIGIN(wasm_u16x8_shr(upper_halves(even, odd), QFIX - 16));
      keep(slot + (blocks->levels - blocks->coefficients), sub(wasm_v128_xor(level, sign), sign));

      context = wasm_i16x8_min(level, splat(2));
      rate = wasm_u16x8_add_sat(rate, batch_symbol_rate(at[1].rates, symbol, context));
      highest = wasm_i16x8_max(highest, level);
      const v128_t capped = wasm_i16x8_min(level, splat(kLargeLevel));
      symbol = add(capped, is_zero(highest));
      large = sub(add(large, large), wasm_i16x8_gt(level, splat(kLargeLevel - 1)));
      count = add(count, is_zero(level));
    } while (at != &coder->at[first]);
    if (!first) count = sub(count, wasm_i16x8_min(context, splat(1)));
  }
  blocks->later_rate.all = rate;
  blocks->first_symbol.all = symbol;
  blocks->large_levels.all = large;
  blocks->ac_count.all = count;
  blocks->highest_level.all = highest;
}

// From low frequencies to high.
ALWAYS_INLINE void hadamard(v128_t* values, int stride) {
  const v128_t first_sum = add(values[0], values[stride]), first_step = sub(values[0], values[stride]);
  const v128_t last_sum = add(values[2 * stride], values[3 * stride]), last_step = sub(values[2 * stride], values[3 * stride]);
  values[0] = add(first_sum, last_sum);
  values[stride] = sub(first_sum, last_sum);
  values[2 * stride] = sub(first_step, last_step);
  values[3 * stride] = add(first_step, last_step);
}

NEVER_INLINE void batch_hadamard(lanes (*blocks)[16], int rounding, int shift) {
  CHECK_BOUNDS_ONCE(blocks);
  v128_t values[16];
  UNROLLED for (int i = 0; i < 16; ++i) values[i] = (*blocks)[i].all;
  values[0] = add(values[0], splat(rounding));
  UNROLLED for (int y = 0; y < 4; ++y) hadamard(values + 4 * y, 1);
  UNROLLED for (int x = 0; x < 4; ++x) hadamard(values + x, 4);
  UNROLLED for (int i = 0; i < 16; ++i) (*blocks)[i].all = wasm_i16x8_shr(values[i], shift);
}

// How much the eye makes of each frequency, by libwebp's measure.
static const uint8_t kTextureWeights[16] = {38, 32, 20, 9, 32, 28, 17, 7, 20, 17, 10, 4, 9, 7, 4, 2};

NEVER_INLINE static v128_t texture_of(const lanes (*pixels)[16], lanes (*scratch)[16]) {
  CHECK_BOUNDS_ONCE(pixels);
  CHECK_BOUNDS_ONCE(scratch);
  v128_t line[4], sum = splat(0);
  UNROLLED for (int y = 0; y < 4; ++y) {
    UNROLLED for (int x = 0; x < 4; ++x) line[x] = fetch(&(*pixels)[4 * y + x]);
    hadamard(line, 1);
    UNROLLED for (int x = 0; x < 4; ++x) keep(&(*scratch)[4 * x + y], line[x]);
  }
  // The weights are symmetric, so a magnitude waits for its mirror image.
  v128_t magnitudes[4][4];
  UNROLLED for (int x = 0; x < 4; ++x) {
    UNROLLED for (int y = 0; y < 4; ++y) line[y] = fetch(&(*scratch)[4 * x + y]);
    hadamard(line, 1);
    UNROLLED for (int y = 0; y < 4; ++y) magnitudes[x][y] = x || y ? wasm_i16x8_abs(line[y]) : line[y];
    UNROLLED for (int y = 0; y <= x; ++y) {
      const v128_t both = x == y ? magnitudes[x][y] : add(magnitudes[x][y], magnitudes[y][x]);
      sum = add(sum, wasm_i16x8_mul(both, splat(kTextureWeights[4 * y + x])));
    }
    keep(*scratch, sum);  // Nothing reads it. It only ends the step.
  }
  return sum;
}

void batch_measure_texture(batch_source* source) {
  lanes scratch[16];
  source->texture.all = texture_of(&source->pixels, &scratch);
}

// Two textures differ by at most 4 * sqrt(squared error) * the weights' norm, which below this fits 16 bits.
enum { kSmallSquaredError = 11000 };

NEVER_INLINE static void measure_large_errors(batch* blocks, const batch_source* source) {
  lanes spectra[2][16];
  __builtin_memcpy(spectra[0], source->pixels, sizeof *spectra);
  __builtin_memcpy(spectra[1], blocks->pixels, sizeof *spectra);
  for (int side = 0; side < 2; ++side) batch_hadamard(&spectra[side], 0, 0);
  wide squares = wide_splat(0), texture = wide_splat(0);
  for (int i = 0; i < 16; ++i) {
    const v128_t error = sub(blocks->pixels[i].all, source->pixels[i].all);
    const wide square = widen(wasm_i16x8_mul(error, error));
    squares = wide_add(squares, square);
    const wide magnitudes = pair_up(wasm_i16x8_abs(spectra[0][i].all), wasm_i16x8_abs(spectra[1][i].all));
    texture = add_products(texture, magnitudes, kTextureWeights[i], -kTextureWeights[i]);
  }
  wide_store(blocks->squared_error, squares);
  wide_store(blocks->texture_error, widen(shift_down((wide){wasm_i32x4_abs(texture.low), wasm_i32x4_abs(texture.high)}, 5)));
}

// The upper halves of a * first and of b * second, added or subtracted. Each product is rounded down by itself.
ALWAYS_INLINE v128_t combine_products(v128_t a, int first, v128_t (*combine)(v128_t, v128_t), v128_t b, int second) {
  return upper_halves(combine(wasm_i32x4_dot_i16x8(a, factors(first, 0)), wasm_i32x4_dot_i16x8(b, factors(second, 0))),
                      combine(wasm_i32x4_dot_i16x8(a, factors(0, first)), wasm_i32x4_dot_i16x8(b, factors(0, second))));
}

ALWAYS_INLINE void inverse_dct(v128_t values[4]) {
  // The same cosine and sine, less 1, times 65536.
  enum { kCosineLessOne = 20091, kSineLessOne = 35468 - 65536 };
  const v128_t second = values[1], fourth = values[3];
  const v128_t outer = add(values[0], values[2]), inner = sub(values[0], values[2]);
  const v128_t outer_slope = add(combine_products(second, kCosineLessOne, add, fourth, kSineLessOne), add(second, fourth));
  const v128_t inner_slope = add(combine_products(second, kSineLessOne, sub, fourth, kCosineLessOne), sub(second, fourth));
  values[0] = add(outer, outer_slope);
  values[1] = add(inner, inner_slope);
  values[2] = sub(inner, inner_slope);
  values[3] = sub(outer, outer_slope);
}

// Stores a row of pixels, and adds the squares of their errors to a sum that saturates.
ALWAYS_INLINE v128_t finish_row(batch* blocks, const batch_source* source, int row, const v128_t residuals[4], v128_t squares) {
  UNROLLED for (int x = 0; x < 4; ++x) {
    const v128_t pixel = clamp(add(fetch(&blocks->prediction[row + x]), wasm_i16x8_shr(residuals[x], 3)), 255);
    keep(&blocks->pixels[row + x], pixel);
    const v128_t error = sub(pixel, fetch(&source->pixels[row + x]));
    squares = wasm_u16x8_add_sat(squares, wasm_i16x8_mul(error, error));
  }
  keep(&blocks->scratch[row], squares);  // Nothing reads it. It only ends the step.
  return squares;
}

NEVER_INLINE void batch_reconstruct(batch* restrict blocks, const batch_source* restrict source, v128_t dc, v128_t ac_step,
                                    bool wants_texture) {
  CHECK_BOUNDS_ONCE(blocks);
  CHECK_BOUNDS_ONCE(source);
  v128_t squares = splat(0);
  dc = add(dc, splat(4));
  if (blocks->longest <= 1) {
    UNROLLED for (int row = 0; row < 16; row += 4) squares = finish_row(blocks, source, row, (v128_t[]){dc, dc, dc, dc}, squares);
  } else {
    v128_t line[4];
    UNROLLED for (int x = 0; x < 4; ++x) {
      UNROLLED for (int y = 0; y < 4; ++y) line[y] = x || y ? wasm_i16x8_mul(fetch(&blocks->levels[kCodingOrder[4 * y + x]]), ac_step) : dc;
      inverse_dct(line);
      UNROLLED for (int y = 0; y < 4; ++y) keep(&blocks->scratch[4 * y + x], line[y]);
    }
    UNROLLED for (int row = 0; row < 16; row += 4) {
      UNROLLED for (int x = 0; x < 4; ++x) line[x] = fetch(&blocks->scratch[row + x]);
      inverse_dct(line);
      squares = finish_row(blocks, source, row, line, squares);
    }
  }
  if (wasm_v128_any_true(wasm_u16x8_sub_sat(squares, splat(kSmallSquaredError)))) {
    measure_large_errors(blocks, source);
    return;
  }
  wide_store(blocks->squared_error, widen(squares));
  if (!wants_texture) return;
  const v128_t source_texture = source->texture.all;
  const v128_t change = sub(texture_of(&blocks->pixels, &blocks->scratch), source_texture);
  wide_store(blocks->texture_error, widen(wasm_u16x8_shr(wasm_i16x8_abs(change), 5)));
}
