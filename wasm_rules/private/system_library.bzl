"""Marks a C library as one that `libs` accepts."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":providers.bzl", "SystemLibraryInfo")
load(":transitions.bzl", "to_system_library")

def _merge(deps):
    return cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in deps])

def _system_library_impl(ctx):
    cc_info = _merge(ctx.attr.deps)
    return [
        CcInfo(compilation_context = cc_info.compilation_context),
        SystemLibraryInfo(allocator = ctx.attr.allocator, beside_wasi = _merge(ctx.attr.beside_wasi or ctx.attr.deps), cc_info = cc_info, wasi = ctx.attr.wasi),
    ]

_system_library = rule(
    implementation = _system_library_impl,
    attrs = {
        "allocator": attr.bool(),
        "beside_wasi": attr.label_list(cfg = to_system_library, providers = [CcInfo]),
        "deps": attr.label_list(cfg = to_system_library, providers = [CcInfo]),
        "wasi": attr.bool(),
    },
)

# `//...` skips such a target, and only a module builds it.
WASM_ONLY = [Label("//wasm_rules/platforms:rules_wasm_c")]

def system_library(name, **kwargs):
    """Declares a public system library; see `SystemLibraryInfo`."""
    _system_library(name = name, target_compatible_with = WASM_ONLY, visibility = ["//visibility:public"], **kwargs)
