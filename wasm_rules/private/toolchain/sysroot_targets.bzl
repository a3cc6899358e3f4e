"""The targets of a user's sysroot, which is laid out as wasi-sdk's is."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")
load(":headers.bzl", "toolchain_headers")

_PUBLIC = ["//visibility:public"]

def _missing_impl(ctx):
    fail("`libs` has :{}, {}.".format(ctx.label.name, ctx.attr.problem))

_missing = rule(implementation = _missing_impl, attrs = {"problem": attr.string()})

def _library(name, files, **kwargs):
    lacking = [file for file in files if not native.glob([file], allow_empty = True)]
    if lacking:
        _missing(name = name, problem = "but wasm_c.sysroot has no {}. Use a sysroot that has it".format(lacking[0].removeprefix("root/")), visibility = _PUBLIC)
    else:
        cc_library(name = name, srcs = files, linkstatic = True, visibility = _PUBLIC, **kwargs)

# buildifier: disable=unnamed-macro
def targets(triple, include, lib):
    """Declares what sysroot.bzl lists.

    Args:
      triple: the target that the sysroot was built for.
      include: the folder of its C headers.
      lib: the folder of its archives.
    """
    for name, folder, exclude, flags in [
        ("headers", include, [include + "/c++/**"], ["--target=" + triple]),
        ("cxx_headers", include + "/c++/v1", [], []),
    ]:
        files = native.glob([folder + "/**"], exclude = exclude, allow_empty = True)
        toolchain_headers(name = name, srcs = files, folders = [folder], flags = flags, visibility = _PUBLIC)
    _library("c", [lib + "/libc.a"], deps = [Label("//wasm_rules/libs/builtins"), Label("//wasm_rules/libs/libc:set_errno")])
    _library("cxx", [lib + "/libc++.a", lib + "/libc++abi.a"], deps = [":c"])
    _library("wasi", [lib + "/crt1-command.o"], deps = [":c"])
    _missing(name = "no_host", problem = "which does not fit the C library of wasm_c.sysroot. List libs:wasi instead, or use no sysroot", visibility = _PUBLIC)
    native.alias(name = "beyond_wasi", actual = ":no_host", visibility = _PUBLIC)
