// Emscripten's SSE4.1, whose _mm_test_mix_ones_zeros looks for zeros outside the mask too.
#ifndef WASM_RULES_LIBS_SSE_SMMINTRIN_H_
#define WASM_RULES_LIBS_SSE_SMMINTRIN_H_

#include_next <smmintrin.h>

#define _mm_test_mix_ones_zeros _mm_testnzc_si128

#endif
