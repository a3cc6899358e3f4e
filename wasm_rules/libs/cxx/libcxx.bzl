"""The targets of `@wasm_c_system_sources//cxx`: libc++ and libc++abi, with no exceptions or threads."""

load("@rules_license//rules:license.bzl", "license")
load("//wasm_rules/private:system_archive.bzl", "system_archive")
load("//wasm_rules/private/toolchain:headers.bzl", "toolchain_headers")

# These are in one_thread.cpp, config_site.h, libc++abi or compiler-rt.
_LEFT_OUT = "call_once filesystem/int128_builtins new verbose_abort"

_ABI = """abort_message cxa_aux_runtime cxa_default_handlers cxa_guard cxa_handlers cxa_noexception cxa_virtual
fallback_malloc private_typeinfo stdlib_*"""

def _files(folder, names):
    return ["{}/{}.cpp".format(folder, name) for name in names.replace("\n", " ").split(" ")]

# buildifier: disable=unnamed-macro
def targets():
    """Declares `cxx` and its headers."""
    license(name = "license", package_name = "LLVM libc++ and libc++abi 19.1.6", license_text = "LICENSE.TXT")
    toolchain_headers(
        name = "headers",
        srcs = native.glob(["include/**", "abi/include/*.h"]),
        folders = ["include", "abi/include"],
        visibility = ["//visibility:public"],
    )
    system_archive(
        name = "cxx",
        srcs = native.glob(["src/*.cpp", "src/filesystem/*.cpp", "src/ryu/*.cpp"] + _files("abi/src", _ABI), exclude = _files("src", _LEFT_OUT)) + [Label(":one_thread.cpp")],
        hdrs = native.glob(["src/**/*.h", "src/**/*.ipp", "abi/src/*.h"]) + [":headers"],
        applicable_licenses = [":license", "//:license"],
        batch = 12,
        copts = ["-std=c++23"] + ["-D" + macro for macro in [
            "_LIBCPP_BUILDING_LIBRARY",
            "_LIBCXXABI_BUILDING_LIBRARY",
            "_LIBCXXABI_HAS_NO_THREADS",
            "_LIBCXXABI_NO_EXCEPTIONS",
            "LIBCXX_BUILDING_LIBCXXABI",
            "LIBCXXABI_BAREMETAL",
            "LIBCXXABI_SILENT_TERMINATE",
        ]],
        features = ["wasm_small"],
        includes = ["include", "abi/include", "src"],
        visibility = ["//visibility:public"],
        deps = [Label("//wasm_rules/libs/libc")],
    )
