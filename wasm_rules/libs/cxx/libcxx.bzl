"""The targets of `@wasm_c_system_sources//cxx`: libc++ and libc++abi, for one thread."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("@rules_license//rules:license.bzl", "license")
load("//wasm_rules/private:system_archive.bzl", "system_archive")
load("//wasm_rules/private/toolchain:headers.bzl", "toolchain_headers")

# These are in one_thread.cpp, config_site.h, libc++abi or compiler-rt.
_LEFT_OUT = "call_once filesystem/int128_builtins new verbose_abort"

_ABI = "cxa_aux_runtime cxa_default_handlers cxa_demangle cxa_guard cxa_handlers cxa_virtual fallback_malloc private_typeinfo stdlib_*"

def _by_exceptions(having, lacking):
    return select({Label("//wasm_rules/private/toolchain:has_exceptions"): having, "//conditions:default": lacking})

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
        srcs = native.glob(["src/*.cpp", "src/filesystem/*.cpp", "src/ryu/*.cpp"] + _files("abi/src", _ABI), exclude = _files("src", _LEFT_OUT)) + [Label(":one_thread.cpp")] +
               _by_exceptions(_files("abi/src", "cxa_exception cxa_exception_storage"), _files("abi/src", "abort_message cxa_noexception")),
        hdrs = native.glob(["src/**/*.h", "src/**/*.ipp", "abi/src/*.h", "abi/src/demangle/*"]) + [":headers"],
        applicable_licenses = [":license", "//:license"],
        batch = 12,
        copts = ["-std=c++23"] + ["-D" + macro for macro in [
            "_LIBCPP_BUILDING_LIBRARY",
            "_LIBCXXABI_BUILDING_LIBRARY",
            "_LIBCXXABI_HAS_NO_THREADS",
            "LIBCXX_BUILDING_LIBCXXABI",
            "LIBCXXABI_BAREMETAL",
        ]] + _by_exceptions(
            # The second only turns off Emscripten's own halves of some functions.
            ["-DLIBCXXABI_NON_DEMANGLING_TERMINATE", "-D__WASM_EXCEPTIONS__"],
            ["-D_LIBCXXABI_NO_EXCEPTIONS", "-DLIBCXXABI_SILENT_TERMINATE"],
        ),
        features = ["wasm_small"],
        includes = ["include", "abi/include", "src"],
        visibility = ["//visibility:public"],
        deps = [Label("//wasm_rules/libs/libc")] + _by_exceptions([Label("//wasm_rules/libs/unwind:exception")], []),
    )
    cc_library(
        name = "internal_headers",
        defines = ["_LIBCPP_BUILDING_LIBRARY"],
        includes = ["include", "abi/include", "abi/src"],
        textual_hdrs = native.glob(["abi/src/*.h"]) + [":headers"],
        visibility = ["//visibility:public"],
    )
