"""Compiler flags of the native form. A target's flags follow `--copt`, so these win."""

load("//wasm_rules:warnings.bzl", "STRICT_COPTS")

_COMMON = [
    "-std=gnu11",
    "-ffunction-sections",
    "-fdata-sections",
    # A trap jumps from one stack to another, which sanitizers cannot follow.
    "-fno-sanitize=all",
    # The runtime changes the floating-point mode between files, and no operation may cross that.
    "-fno-lto",
]

# For the runtime and the bindings. None of that code is hot.
OWN_COPTS = _COMMON + STRICT_COPTS + ["-Os", "-fno-fast-math"]

# For wasm2c's output.
TRANSLATION_COPTS = _COMMON + [
    "-w",
    "-O2",
    "-g0",
    # x86-64-v2, in flags that leave a higher -march standing. Without them SIMDe falls back to loops.
    "-msse4.2",
    "-mpopcnt",
    # Strict floating point. WebAssembly has no errno.
    "-fno-fast-math",
    "-fno-unsafe-math-optimizations",
    "-fno-associative-math",
    "-fno-reciprocal-math",
    "-fno-finite-math-only",
    "-fsigned-zeros",
    "-fsignaling-nans",
    "-fno-single-precision-constant",
    "-ffp-contract=off",
    "-mfpmath=sse",
    "-fno-math-errno",
    # SIMDe does WebAssembly's wrapping arithmetic on signed lanes, and reads memory as any type.
    "-fwrapv",
    "-fno-strict-aliasing",
    # Endless recursion must exhaust the stack, and no frame may step over its guard.
    "-fno-optimize-sibling-calls",
    "-fstack-clash-protection",
    # The module's arrays are in its memory, so these protect nothing, and the second costs a register.
    "-fno-stack-protector",
    "-fomit-frame-pointer",
    "-U_FORTIFY_SOURCE",
]
