"""Kernels of our own, and their tests."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("//wasm_rules:defs.bzl", "wasm_case", "wasm_module", "wasm_test")
load("//wasm_rules:warnings.bzl", "STRICT_COPTS")

# For C that includes simd128.h.
SIMD_COPTS = STRICT_COPTS + select({
    "@platforms//cpu:wasm32": [],
    "//conditions:default": [
        # Only the WebAssembly toolchain has this by default.
        "-fno-strict-aliasing",
        # The host's compiler may not know clang's hints.
        "-Wno-attributes",
        "-Wno-unknown-pragmas",
        # GCC minds the read in CHECK_BOUNDS_ONCE, and clang does not know that warning.
        "-Wno-maybe-uninitialized",
        "-Wno-unknown-warning-option",
    ],
})

def _where_tuned(tuned, untuned = []):
    return select({Label("//components/kernels:linked"): tuned, "//conditions:default": untuned})

def kernels(name, library, srcs = [], untuned = [], shims = [], wraps = [], copts = [], deps = [], **kwargs):
    """Declares a library with our code, which is linked ahead of it and so can take the place of its files.

    Args:
      name: the target's name.
      library: upstream's library, or another `kernels` that has it.
      srcs: the kernels, which only a tuned build links.
      untuned: what the other builds link in their place.
      shims: what every build links.
      wraps: the functions in whose place a tuned build calls `__wrap_NAME`.
      copts: more compiler flags.
      deps: what else the kernels need.
      **kwargs: other attributes of `cc_library`.
    """
    cc_library(
        name = name,
        srcs = _where_tuned(srcs, untuned) + shims,
        copts = SIMD_COPTS + copts,
        linkopts = _where_tuned(["-Wl,--wrap=" + function for function in wraps]),
        deps = [library] + _where_tuned(deps + [Label("//components/kernels:simd128")]),
        applicable_licenses = [Label("//:license")],
        tags = ["manual"],
        alwayslink = True,
        **kwargs
    )

def kernel_test(name, srcs, deps, checks, memory = "64MiB", profile = None, copts = [], **kwargs):
    """Runs functions that compare kernels with upstream's code on seeded input.

    Args:
      name: the test's name.
      srcs: defines the functions.
      deps: the kernels.
      checks: dict of function to its number of rounds. It takes that number, and returns the first round that differs, or 0.
      memory: the memory that they need.
      profile: that of the components which link these kernels, so that the test has their build of the library.
      copts: more compiler flags.
      **kwargs: other attributes of `wasm_module`.
    """
    wasm_module(
        name = name + ".module",
        srcs = srcs,
        copts = STRICT_COPTS + copts,
        deps = deps + [Label("//components/kernels:seeded")],
        libs = [Label("//wasm_rules/libs:c"), Label("//wasm_rules/libs:arena")],
        exports = checks.keys(),
        memory = memory,
        profile = profile,
        testonly = True,
        **kwargs
    )
    wasm_test(
        name = name,
        size = "small",
        module = name + ".module",
        cases = [wasm_case(name = function, call = function, args = [rounds], returns = [0]) for function, rounds in checks.items()],
    )
