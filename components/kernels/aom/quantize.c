// The two quantizers, with or without a matrix of weights, in the order of memory and not of the scan.

#include "av1/encoder/av1_quantize.h"
#include "components/kernels/aom/library.h"

#define QUANTIZER_PARAMETERS \
  const tran_low_t *coefficients, intptr_t count, const MACROBLOCK_PLANE *plane, tran_low_t *levels, tran_low_t *rounded, uint16_t *end, const SCAN_ORDER *order, const QUANT_PARAM *settings

// libaom's tables have the value for DC, and then seven times that for AC.
ALWAYS_INLINE v128_t first_four(const int16_t* table) { return wasm_i32x4_load16x4(table); }

ALWAYS_INLINE v128_t all_ac(v128_t lanes) { return wasm_i32x4_shuffle(lanes, lanes, 1, 1, 1, 1); }

ALWAYS_INLINE v128_t scaled_down(v128_t lanes, int bits) { return wasm_i32x4_shr(wasm_i32x4_add(lanes, wasm_i32x4_splat(1 << bits >> 1)), (uint32_t)bits); }

// a * b >> 16, where a has up to 24 bits and b, with its sign, 16.
ALWAYS_INLINE v128_t high_product(v128_t a, v128_t b) {
  const v128_t low = wasm_i32x4_shr(wasm_i32x4_mul(wasm_v128_and(a, wasm_i32x4_splat(0xffff)), b), 16);
  return wasm_i32x4_add(low, wasm_i32x4_mul(wasm_u32x4_shr(a, 16), b));
}

ALWAYS_INLINE v128_t signed_as(v128_t size, v128_t sign) { return wasm_i32x4_sub(wasm_v128_xor(size, sign), sign); }

ALWAYS_INLINE v128_t four_weights(const qm_val_t* at) { return wasm_u32x4_extend_low_u16x8(load_4(at)); }

// The fast quantizer has half a step for its dead zone, and the other a table of them and a finer reciprocal.
ALWAYS_INLINE void quantize(QUANTIZER_PARAMETERS, bool is_fast) {
  static const qm_val_t kFlat[8] = {32, 32, 32, 32, 32, 32, 32, 32};
  const int scale = settings->log_scale, has_matrix = settings->qmatrix && settings->iqmatrix;
  const qm_val_t *weights = has_matrix ? settings->qmatrix : kFlat, *inverses = has_matrix ? settings->iqmatrix : kFlat;
  const int16_t* const places = order->iscan;
  v128_t step = first_four(plane->dequant_QTX), bias = scaled_down(first_four(is_fast ? plane->round_fp_QTX : plane->round_QTX), scale);
  v128_t reciprocal = first_four(is_fast ? plane->quant_fp_QTX : plane->quant_QTX), exponent = first_four(plane->quant_shift_QTX);
  const v128_t dead_zone = is_fast ? wasm_i32x4_shl(step, (uint32_t)(AOM_QM_BITS - 1 - scale)) : wasm_i32x4_shl(scaled_down(first_four(plane->zbin_QTX), scale), AOM_QM_BITS);
  const v128_t zero = wasm_i32x4_splat(0);
  v128_t most_dead = wasm_i32x4_sub(dead_zone, wasm_i32x4_splat(1)), last = zero;
  ROLLED for (intptr_t i = 0; i < count; i += 8, weights += 8 * has_matrix, inverses += 8 * has_matrix) {
    const wide both = wide_load((const uint32_t*)coefficients + i), both_weights = widen(load_8(weights));
    const v128_t sizes[2] = {wasm_i32x4_abs(both.low), wasm_i32x4_abs(both.high)}, weight[2] = {both_weights.low, both_weights.high};
    v128_t is_live[2], level[2];
    is_live[0] = wasm_i32x4_gt(wasm_i32x4_mul(sizes[0], weight[0]), most_dead);
    most_dead = all_ac(most_dead);
    is_live[1] = wasm_i32x4_gt(wasm_i32x4_mul(sizes[1], weight[1]), most_dead);
    if (i && !wasm_v128_any_true(wasm_v128_or(is_live[0], is_live[1]))) {
      wide_store(levels + i, (wide){zero, zero});
      wide_store(rounded + i, (wide){zero, zero});
      continue;
    }
    UNROLLED for (int half = 0; half < 2; ++half) {
      const v128_t weighted = wasm_i32x4_dot_i16x8(wasm_i32x4_min(wasm_i32x4_add(sizes[half], bias), wasm_i32x4_splat(INT16_MAX)), weight[half]);
      const v128_t product = high_product(weighted, reciprocal), fine = is_fast ? product : high_product(wasm_i32x4_add(product, weighted), exponent);
      level[half] = wasm_v128_and(wasm_i32x4_shr(fine, (uint32_t)(AOM_QM_BITS - scale)), is_live[half]);
      const v128_t own_step = scaled_down(wasm_i32x4_dot_i16x8(step, four_weights(inverses + 4 * half)), AOM_QM_BITS), sign = wasm_i32x4_shr(half ? both.high : both.low, 31);
      wasm_v128_store(levels + i + 4 * half, signed_as(level[half], sign));
      wasm_v128_store(rounded + i + 4 * half, signed_as(wasm_i32x4_shr(wasm_i32x4_mul(level[half], own_step), (uint32_t)scale), sign));
      if (!half) step = all_ac(step), bias = all_ac(bias), reciprocal = all_ac(reciprocal), exponent = all_ac(exponent);
    }
    const v128_t is_coded = wasm_i16x8_gt(wasm_i16x8_narrow_i32x4(level[0], level[1]), zero);
    last = wasm_i16x8_max(last, wasm_v128_and(wasm_i16x8_sub(wasm_v128_load(places + i), is_coded), is_coded));
  }
  last = wasm_i16x8_max(last, wasm_i32x4_shuffle(last, last, 2, 3, 0, 1));
  last = wasm_i16x8_max(last, wasm_i32x4_shuffle(last, last, 1, 0, 3, 2));
  *end = (uint16_t)wasm_i16x8_extract_lane(wasm_i16x8_max(last, wasm_u32x4_shr(last, 16)), 0);
}

void __wrap_av1_quantize_fp_facade(QUANTIZER_PARAMETERS) { quantize(coefficients, count, plane, levels, rounded, end, order, settings, true); }

// Only an option that we never set asks for its adaptive form.
void __wrap_av1_quantize_b_facade(QUANTIZER_PARAMETERS) {
  if (settings->use_quant_b_adapt) __builtin_trap();
  quantize(coefficients, count, plane, levels, rounded, end, order, settings, false);
}
