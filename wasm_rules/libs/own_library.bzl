"""Our own C in the system libraries."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("//wasm_rules:warnings.bzl", "STRICT_COPTS")
load("//wasm_rules/private:system_library.bzl", "WASM_ONLY")

def own_library(name, copts = [], features = [], **kwargs):
    """A `cc_library` for wasm32 alone, compiled for size and with every warning."""
    cc_library(
        name = name,
        applicable_licenses = [Label("//:license")],
        copts = STRICT_COPTS + copts,
        conlyopts = ["-std=gnu23"],
        features = ["wasm_small"] + features,
        target_compatible_with = WASM_ONLY,
        visibility = ["//visibility:public"],
        **kwargs
    )
