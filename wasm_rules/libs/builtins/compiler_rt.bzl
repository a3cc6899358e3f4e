"""The targets of `@wasm_c_system_sources//compiler-rt`."""

load("@rules_license//rules:license.bzl", "license")
load("//wasm_rules/private:system_archive.bzl", "system_archive")

# The rest is for types that wasm32 lacks, or for arithmetic that it has instructions for.
_SOURCES = ["*tf*", "*ti*", "div*c3", "extendhfsf2", "fp_mode", "int_util", "mul*c3", "mulo*i4", "powi*", "trunc*hf2"]

# buildifier: disable=unnamed-macro
def targets():
    """Declares `compiler-rt`."""
    license(name = "license", package_name = "LLVM compiler-rt 19.1.6", license_text = "LICENSE.TXT")
    system_archive(
        name = "compiler-rt",
        srcs = native.glob(["lib/builtins/{}.c".format(name) for name in _SOURCES], exclude = ["**/*xc3.c", "**/*xf*.c", "**/*bf*.c"]),
        hdrs = native.glob(["lib/builtins/*.h", "lib/builtins/*.inc"]),
        applicable_licenses = [":license"],
        copts = ["-fno-builtin"],
        features = ["wasm_small"],
        visibility = ["//visibility:public"],
    )
