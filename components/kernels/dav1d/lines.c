// The compiler turns dav1d's own arithmetic into vectors, once all of a transform is inlined into a loop over four lines.

#include "components/kernels/dav1d/lines.h"

#undef NOINLINE
#define NOINLINE inline __attribute__((always_inline))
#define dav1d_tx1d_fns unused_functions
#define dav1d_tx1d_types unused_types
#define dav1d_inv_wht4_1d_c inv_wht4_1d_c
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#include "src/itx_1d.c"
#pragma clang attribute pop

// A debug or sanitized build leaves some of these loops scalar, which changes no result.
#pragma clang diagnostic ignored "-Wpass-failed"
#define EACH_LINE(call) _Pragma("clang loop vectorize(assume_safety) vectorize_width(4) unroll(disable)") for (int line = 0; line < 4; ++line) call

#define LINES(name) \
  NEVER_INLINE static void name(v128_t* samples, int least) { EACH_LINE(inv_##name##_1d_c((int32_t*)samples + line, 4, least, ~least)); }

LINES(dct4)
LINES(dct8)
LINES(dct16)
LINES(dct32)
LINES(dct64)
LINES(adst4)
LINES(adst8)
LINES(adst16)
LINES(identity4)
LINES(identity8)
LINES(identity16)
LINES(identity32)

// A still picture never has these, unless it copies blocks.
#define FLIPPED(count)                                              \
  static void flipadst##count(v128_t* samples, int least) {         \
    adst##count(samples, least);                                    \
    ROLLED for (int i = 0; i < count / 2; ++i) {                    \
      const v128_t early = samples[i];                              \
      samples[i] = samples[count - 1 - i], samples[count - 1 - i] = early; \
    }                                                               \
  }
FLIPPED(4)
FLIPPED(8)
FLIPPED(16)

lines_transform* const kLinesTransforms[N_TX_SIZES][N_TX_1D_TYPES] = {
    {[DCT] = dct4, [ADST] = adst4, [FLIPADST] = flipadst4, [IDENTITY] = identity4},
    {[DCT] = dct8, [ADST] = adst8, [FLIPADST] = flipadst8, [IDENTITY] = identity8},
    {[DCT] = dct16, [ADST] = adst16, [FLIPADST] = flipadst16, [IDENTITY] = identity16},
    {[DCT] = dct32, [IDENTITY] = identity32},
    {[DCT] = dct64},
};

void inverse_wht_lines(v128_t* samples, int least) { EACH_LINE(inv_wht4_1d_c((int32_t*)samples + line, 4)); }
