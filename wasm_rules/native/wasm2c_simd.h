// Corrections to SIMDe. The generator includes this after it. //test/native compares the instructions with wazero's.

// On x86, SIMDe 0.8.2 gives 2^31 for 2^31 + 256.
static inline v128 wasm_native_u32x4_trunc_sat_f32x4(v128 vector) {
  const __m128 half_range = _mm_set1_ps(0x1p31f);
  const __m128 x = _mm_max_ps((__m128)vector, _mm_setzero_ps());  // A NaN gives the second.
  const __m128 upper_half = _mm_cmpge_ps(x, half_range), too_large = _mm_cmpge_ps(x, _mm_set1_ps(0x1p32f));
  const __m128i low_bits = _mm_cvttps_epi32(_mm_sub_ps(x, _mm_and_ps(upper_half, half_range)));
  return (v128)(low_bits | _mm_slli_epi32((__m128i)upper_half, 31) | (__m128i)too_large);
}
#undef simde_wasm_u32x4_trunc_sat_f32x4
#define simde_wasm_u32x4_trunc_sat_f32x4 wasm_native_u32x4_trunc_sat_f32x4
