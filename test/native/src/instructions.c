// Applies the SIMD instructions, and the scalar ones that C lacks, to each two vectors of the input.
// A line of the output is a name and a result.

#include <wasm_simd128.h>

#include "wasm_rules/qip/qip.h"

static __attribute__((noinline)) void print(qip_job* job, const char* name, v128_t result) {
  while (*name) job->output[job->output_size++] = *name++;
  job->output[job->output_size++] = ' ';
  for (int i = 0; i < 32; ++i) job->output[job->output_size++] = "0123456789abcdef"[((__u8x16)result)[i / 2] >> (i % 2 ? 0 : 4) & 15];
  job->output[job->output_size++] = '\n';
}

// A NaN's sign and payload are the engine's choice.
static __attribute__((noinline)) v128_t f32x4_plain(v128_t x) { return x | wasm_f32x4_ne(x, x); }
static __attribute__((noinline)) v128_t f64x2_plain(v128_t x) { return x | wasm_f64x2_ne(x, x); }

#define SHOW(name, ...) print(job, #name, wasm_##name(__VA_ARGS__));
#define ONE(name) SHOW(name, a)
#define TWO(name) SHOW(name, a, b)
#define TEST(name) print(job, #name, wasm_i32x4_splat(wasm_##name(a)));
#define FLOAT(T, name, ...) print(job, #T "_" #name, T##_plain(wasm_##T##_##name(__VA_ARGS__)));
#define SCALAR(T, name, ...) print(job, #name, T##_plain(wasm_##T##_splat(__builtin_##name(__VA_ARGS__))));

#define COMPARE(T) TWO(T##_lt) TWO(T##_le) TWO(T##_gt) TWO(T##_ge)
#define ANY_LANE(S, U)                                                                                               \
  COMPARE(S) TWO(S##_eq) TWO(S##_ne) TWO(S##_add) TWO(S##_sub) ONE(S##_neg) ONE(S##_abs) TEST(S##_all_true) TEST(S##_bitmask) \
  SHOW(S##_shl, a, count) SHOW(S##_shr, a, count) SHOW(U##_shr, a, count) SHOW(S##_replace_lane, a, 1, count)        \
  print(job, #S "_extract_lane", wasm_i64x2_splat(wasm_##S##_extract_lane(a, 1)));
#define UP_TO_32(S, U) COMPARE(U) TWO(S##_min) TWO(S##_max) TWO(U##_min) TWO(U##_max)
#define UP_TO_16(S, U, WIDE) \
  TWO(S##_add_sat) TWO(S##_sub_sat) TWO(U##_add_sat) TWO(U##_sub_sat) TWO(U##_avgr) TWO(S##_narrow_##WIDE) TWO(U##_narrow_##WIDE)
#define WIDEN(T, FROM, LOAD) \
  ONE(T##_extend_low_##FROM) ONE(T##_extend_high_##FROM) TWO(T##_extmul_low_##FROM) TWO(T##_extmul_high_##FROM) SHOW(T##_load##LOAD, input + 1)
#define MEMORY(BITS)                                                                          \
  SHOW(v128_load##BITS##_splat, input + 1) SHOW(v128_load##BITS##_lane, input + 1, b, 1)      \
  wasm_v128_store##BITS##_lane(job->output + job->output_size, a, 1);                         \
  SHOW(v128_load, job->output + job->output_size - 15)
#define FLOATS(T)                                                                                                       \
  COMPARE(T) TWO(T##_eq) TWO(T##_ne) TWO(T##_pmin) TWO(T##_pmax) ONE(T##_abs) ONE(T##_neg) FLOAT(T, add, a, b) FLOAT(T, sub, a, b) \
  FLOAT(T, mul, a, b) FLOAT(T, div, a, b) FLOAT(T, min, a, b) FLOAT(T, max, a, b) FLOAT(T, sqrt, a) FLOAT(T, ceil, a)   \
  FLOAT(T, floor, a) FLOAT(T, trunc, a) FLOAT(T, nearest, a)

static void apply(qip_job* job, const uint8_t* input) {
  const v128_t a = wasm_v128_load(input), b = wasm_v128_load(input + 16);
  const uint32_t count = input[17] ^ input[19];
  ANY_LANE(i8x16, u8x16) ANY_LANE(i16x8, u16x8) ANY_LANE(i32x4, u32x4) ANY_LANE(i64x2, u64x2)
  UP_TO_32(i8x16, u8x16) UP_TO_32(i16x8, u16x8) UP_TO_32(i32x4, u32x4)
  UP_TO_16(i8x16, u8x16, i16x8) UP_TO_16(i16x8, u16x8, i32x4)
  WIDEN(i16x8, i8x16, 8x8) WIDEN(u16x8, u8x16, 8x8) WIDEN(i32x4, i16x8, 16x4) WIDEN(u32x4, u16x8, 16x4)
  WIDEN(i64x2, i32x4, 32x2) WIDEN(u64x2, u32x4, 32x2)
  MEMORY(8) MEMORY(16) MEMORY(32) MEMORY(64) SHOW(v128_load32_zero, input + 1) SHOW(v128_load64_zero, input + 1)
  FLOATS(f32x4) FLOATS(f64x2)

  ONE(v128_not) TWO(v128_and) TWO(v128_or) TWO(v128_xor) TWO(v128_andnot) TEST(v128_any_true) SHOW(v128_bitselect, a, b, wasm_v128_load(input + 7))
  ONE(i8x16_popcnt) TWO(i8x16_swizzle) SHOW(i8x16_shuffle, a, b, 31, 0, 17, 3, 3, 20, 9, 16, 15, 1, 30, 2, 8, 24, 5, 22)
  TWO(i16x8_mul) TWO(i32x4_mul) TWO(i64x2_mul) TWO(i16x8_q15mulr_sat) TWO(i32x4_dot_i16x8)
  ONE(i16x8_extadd_pairwise_i8x16) ONE(u16x8_extadd_pairwise_u8x16) ONE(i32x4_extadd_pairwise_i16x8) ONE(u32x4_extadd_pairwise_u16x8)
  ONE(i32x4_trunc_sat_f32x4) ONE(u32x4_trunc_sat_f32x4) ONE(i32x4_trunc_sat_f64x2_zero) ONE(u32x4_trunc_sat_f64x2_zero)
  ONE(f32x4_convert_i32x4) ONE(f32x4_convert_u32x4) ONE(f64x2_convert_low_i32x4) ONE(f64x2_convert_low_u32x4)
  FLOAT(f32x4, demote_f64x2_zero, a) FLOAT(f64x2, promote_low_f32x4, a)

  const double x = wasm_f64x2_extract_lane(a, 0), y = wasm_f64x2_extract_lane(b, 0);
  SCALAR(f64x2, wasm_min_f64, x, y) SCALAR(f64x2, wasm_max_f64, x, y) SCALAR(f64x2, copysign, x, y)
  SCALAR(f64x2, nearbyint, x) SCALAR(f64x2, floor, x) SCALAR(f64x2, sqrt, x)
  SHOW(i64x2_make, __builtin_wasm_trunc_saturate_s_i64_f64(x), __builtin_wasm_trunc_saturate_u_i32_f64(x))
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  (void)uniforms;
  for (uint32_t at = 0; at + 32 <= job->input_size; at += 32) apply(job, job->input + at);
  return QIP_OK;
}
