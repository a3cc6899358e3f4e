"""The targets of `@wasm_c_system_sources//sse`."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")

# buildifier: disable=unnamed-macro
def targets():
    """Declares `sse`."""
    cc_library(
        name = "sse",
        applicable_licenses = ["//:license"],
        defines = ["__{}__=1".format(name) for name in ("SSE", "SSE2", "SSE3", "SSSE3", "SSE4_1")],
        features = ["system_include_paths"],
        includes = ["."],
        textual_hdrs = native.glob(["*.h"]),
        visibility = ["//visibility:public"],
    )
