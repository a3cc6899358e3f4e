// What all kernels use. A native build, or a module without SIMD, gets the intrinsics from SIMDe.
#ifndef COMPONENTS_KERNELS_SIMD128_H_
#define COMPONENTS_KERNELS_SIMD128_H_

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
#define SIMDE_WASM_SIMD128_ENABLE_NATIVE_ALIASES
#include <simde/wasm/simd128.h>
#endif

#include "components/kernels/hints.h"

#endif
