// Emscripten's SSE2, corrected as in xmmintrin.h. Its truncations also round a double to a float first.
#ifndef WASM_RULES_LIBS_SSE_EMMINTRIN_H_
#define WASM_RULES_LIBS_SSE_EMMINTRIN_H_

#pragma push_macro("isnanf")
#undef isnanf
#define isnanf __builtin_isnan
#include_next <emmintrin.h>
#pragma pop_macro("isnanf")

__SSE_INLINE int __sse_cvtsd_si32(__m128d __a) { return __sse_truncate_32(__builtin_rint(__a[0])); }
__SSE_INLINE int __sse_cvttsd_si32(__m128d __a) { return __sse_truncate_32(__a[0]); }
__SSE_INLINE long long __sse_cvtsd_si64(__m128d __a) { return __sse_truncate_64(__builtin_rint(__a[0])); }
__SSE_INLINE long long __sse_cvttsd_si64(__m128d __a) { return __sse_truncate_64(__a[0]); }

__SSE_INLINE __m128i __sse_cvttpd_epi32(__m128d __a) { return wasm_i32x4_make(__sse_truncate_32(__a[0]), __sse_truncate_32(__a[1]), 0, 0); }
__SSE_INLINE __m128i __sse_cvtpd_epi32(__m128d __a) { return __sse_cvttpd_epi32((__m128d)wasm_f64x2_nearest((v128_t)__a)); }

// Saturation is right at the low end.
__SSE_INLINE __m128i __sse_cvttps_epi32(__m128 __a) {
  const v128_t __fits = wasm_f32x4_lt((v128_t)__a, wasm_f32x4_splat(2147483648.0f));
  return wasm_v128_bitselect(wasm_i32x4_trunc_sat_f32x4((v128_t)__a), wasm_i32x4_splat(INT_MIN), __fits);
}
__SSE_INLINE __m128i __sse_cvtps_epi32(__m128 __a) { return __sse_cvttps_epi32((__m128)wasm_f32x4_nearest((v128_t)__a)); }

// x86 takes a negative count for a large one.
#define __SSE_SHIFT(__name) \
  __SSE_INLINE __m128i __sse_##__name(__m128i __a, int __count) { return _mm_##__name(__a, __count < 0 ? 64 : __count); }
__SSE_SHIFT(slli_epi16)
__SSE_SHIFT(slli_epi32)
__SSE_SHIFT(slli_epi64)
__SSE_SHIFT(srai_epi16)
__SSE_SHIFT(srai_epi32)

#define _mm_cvtsd_si32 __sse_cvtsd_si32
#define _mm_cvttsd_si32 __sse_cvttsd_si32
#define _mm_cvtsd_si64 __sse_cvtsd_si64
#define _mm_cvttsd_si64 __sse_cvttsd_si64
#define _mm_cvtpd_epi32 __sse_cvtpd_epi32
#define _mm_cvttpd_epi32 __sse_cvttpd_epi32
#define _mm_cvtps_epi32 __sse_cvtps_epi32
#define _mm_cvttps_epi32 __sse_cvttps_epi32
#define _mm_slli_epi16 __sse_slli_epi16
#define _mm_slli_epi32 __sse_slli_epi32
#define _mm_slli_epi64 __sse_slli_epi64
#define _mm_srai_epi16 __sse_srai_epi16
#define _mm_srai_epi32 __sse_srai_epi32

#endif
