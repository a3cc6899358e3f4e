// What all kernels use. A native build, or a module without SIMD, gets the intrinsics from SIMDe.
#ifndef COMPONENTS_KERNELS_SIMD128_H_
#define COMPONENTS_KERNELS_SIMD128_H_

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
#define SIMDE_WASM_SIMD128_ENABLE_NATIVE_ALIASES
#ifdef __wasm__
// SIMDe would demand that its loops be vectorized, and the build fails where they cannot be.
#include <simde/simde-common.h>
#undef SIMDE_VECTORIZE
#define SIMDE_VECTORIZE
#undef SIMDE_VECTORIZE_REDUCTION
#define SIMDE_VECTORIZE_REDUCTION(operation)
#endif
#include <simde/wasm/simd128.h>
#endif

#include "components/kernels/hints.h"

#endif
