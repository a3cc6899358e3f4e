// Emscripten's SSE, with conversions to integers that give what x86 gives. Its own call isnanf,
// which musl lacks, and are wrong or trap at the ends of the range.
#ifndef WASM_RULES_LIBS_SSE_XMMINTRIN_H_
#define WASM_RULES_LIBS_SSE_XMMINTRIN_H_

#include <stdlib.h>  // As on x86, for _mm_malloc and _mm_free.

#pragma push_macro("isnanf")
#undef isnanf
#define isnanf __builtin_isnan
#include_next <xmmintrin.h>
#pragma pop_macro("isnanf")

#define __SSE_INLINE static __inline__ __attribute__((__always_inline__, __nodebug__))

// x86 gives the lowest integer for a NaN, and for all that is out of range.
__SSE_INLINE int __sse_truncate_32(double __x) { return __builtin_fabs(__x) < 2147483648.0 ? (int)__x : INT_MIN; }
__SSE_INLINE long long __sse_truncate_64(double __x) {
  return __builtin_fabs(__x) < 9223372036854775808.0 ? (long long)__x : -__LONG_LONG_MAX__ - 1;
}

__SSE_INLINE int __sse_cvtss_si32(__m128 __a) { return __sse_truncate_32(__builtin_rintf(__a[0])); }
__SSE_INLINE int __sse_cvttss_si32(__m128 __a) { return __sse_truncate_32(__a[0]); }
__SSE_INLINE long long __sse_cvtss_si64(__m128 __a) { return __sse_truncate_64(__builtin_rintf(__a[0])); }
__SSE_INLINE long long __sse_cvttss_si64(__m128 __a) { return __sse_truncate_64(__a[0]); }

#define _mm_cvtss_si32 __sse_cvtss_si32
#define _mm_cvttss_si32 __sse_cvttss_si32
#define _mm_cvtss_si64 __sse_cvtss_si64
#define _mm_cvttss_si64 __sse_cvttss_si64

// Emscripten's calls memalign, which strict C does not declare.
__SSE_INLINE void* __sse_malloc(size_t __size, size_t __alignment) { return aligned_alloc(__alignment, __size); }
#undef _mm_malloc
#define _mm_malloc __sse_malloc

#endif
