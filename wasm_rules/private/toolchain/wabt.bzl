"""The repository of wasm2c, with the headers that its output includes."""

load("//wasm_rules/private/fetch:conda.bzl", "unpack_conda_packages")
load(":pins.bzl", "BINARYEN")

# tools/actions/bindgen/native edits wasm2c's output, and fails on a version whose output it does not know.
_PACKAGES = {
    "openssl=3.6.5=h781a0a9_0": "9c1533f1cf784f0e250919c0c9762d0b0e6bc727a79290ffb7cea1ceca1d038c",
    "simde=0.8.2=h84d6215_0": "c055f966ebd72a768e25994ea7bdea0f0eecf481128c01e26f68c4ab11ae21b7",
    "wabt=1.0.40=h6b71135_0": "4ff57c9c7a2aec370f81f071119ed96d209baf515745f51f39d0a8433e6284a7",
}

_CXX_RUNTIME = {spec: sha256 for spec, sha256 in BINARYEN.items() if spec.startswith(("libgcc=", "libstdcxx="))}

_KEPT = ["bin/wasm2c", "include/simde", "include/wasm-rt.h", "lib/libcrypto.so.3", "lib/libgcc_s.so.1", "lib/libstdc++.so.6"]

_BUILD = """\
load("@rules_cc//cc:cc_library.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

exports_files(["bin/wasm2c"])

filegroup(name = "libraries", srcs = glob(["lib/*"]))

cc_library(
    name = "headers",
    hdrs = glob(["include/*.h", "include/simde/*.h", "include/simde/wasm/*.h"]),
    features = ["system_include_paths"],
    includes = ["include"],
)
"""

def _wabt_impl(ctx):
    unpack_conda_packages(ctx, packages = _PACKAGES | _CXX_RUNTIME, output = "packages")
    for path in _KEPT:
        ctx.rename(ctx.path("packages/" + path).realpath, path)
    ctx.delete("packages")
    ctx.file("BUILD.bazel", _BUILD)
    return ctx.repo_metadata(reproducible = True)

wabt_repository = repository_rule(implementation = _wabt_impl)
