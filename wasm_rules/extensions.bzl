"""The module extension that provides the toolchain, and the repository rule for a library's pin."""

load("//wasm_rules/private/fetch:origin.bzl", "ORIGIN_ATTRS", "check_origin")
load("//wasm_rules/private/fetch:upstream_tree.bzl", _upstream_tree = "upstream_tree")
load("//wasm_rules/private/toolchain:pins.bzl", "BINARYEN", "LLVM")
load("//wasm_rules/private/toolchain:portable.bzl", "portable_binaryen_repository", "portable_llvm_repository", "user_cache_repository")
load("//wasm_rules/private/toolchain:programs.bzl", "binaryen_repository", "llvm_repository")
load("//wasm_rules/private/toolchain:sysroot.bzl", "SYSROOT_ATTRS", "default_sysroot_repository", "sysroot_repository")
load("//wasm_rules/private/toolchain:system_sources.bzl", "system_sources_repository")
load("//wasm_rules/private/toolchain:wabt.bzl", "wabt_repository")

upstream_tree = _upstream_tree

def _choice(ctx, name, attrs):
    """Returns the attributes of the root module's tag, or None."""
    tags = [tag for module in ctx.modules if module.is_root for tag in getattr(module.tags, name)]
    if len(tags) > 1:
        fail("MODULE.bazel has wasm_c.{} {} times. Keep one.".format(name, len(tags)))
    for tag in tags:
        check_origin(name, tag)
        return {key: getattr(tag, key) for key in attrs}
    return None

def _wasm_c_impl(ctx):
    llvm_repository(name = "wasm_c_llvm", **(_choice(ctx, "llvm", ORIGIN_ATTRS) or {"packages": LLVM}))
    binaryen = _choice(ctx, "binaryen", ORIGIN_ATTRS)
    binaryen_repository(name = "wasm_c_binaryen", **(binaryen or {"packages": BINARYEN}))
    if binaryen and not binaryen["packages"]:
        binaryen_repository(name = "wasm_c_portable_binaryen", **binaryen)
    else:
        portable_binaryen_repository(name = "wasm_c_portable_binaryen")
    sysroot = _choice(ctx, "sysroot", SYSROOT_ATTRS)
    if sysroot:
        sysroot_repository(name = "wasm_c_sysroot", **sysroot)
    else:
        default_sysroot_repository(name = "wasm_c_sysroot")
    system_sources_repository(name = "wasm_c_system_sources")
    portable_llvm_repository(name = "wasm_c_portable_llvm")
    user_cache_repository(name = "wasm_c_user_cache")
    wabt_repository(name = "wasm_c_wabt")
    return ctx.extension_metadata(reproducible = True)

wasm_c = module_extension(
    implementation = _wasm_c_impl,
    doc = "Provides the toolchain. You need it only to change a part of that, and only the root module's tags count.",
    tag_classes = {
        "binaryen": tag_class(attrs = ORIGIN_ATTRS, doc = "Uses another Binaryen, which must have `bin/wasm-opt`."),
        "llvm": tag_class(attrs = ORIGIN_ATTRS, doc = "Uses another LLVM, 19 or later, which must have `clang`, `wasm-ld`, `llvm-ar`, `llvm-nm` and `llvm-profdata` in `bin`."),
        "sysroot": tag_class(attrs = SYSROOT_ATTRS, doc = "Uses prebuilt headers and archives, laid out as wasi-sdk's, in place of `libs:c`, `libs:cxx` and `libs:wasi`."),
    },
)
