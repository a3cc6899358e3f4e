"""Turns a module's attributes into the one declaration that every later step reads."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//wasm_rules/private/toolchain:toolchain.bzl", "TOOLCHAIN_TYPE")
load(":api.bzl", "api_model", "split_exports")
load(":helper.bzl", "label_text")
load(":providers.bzl", "ComponentInfo", "SystemLibraryInfo")
load(":sizes.bzl", "GIB", "PAGE", "parse_size")
load(":transitions.bzl", "to_wasm")
load(":wasm_features.bzl", "NO_SIMD", "features_of")

_CXX = Label("//wasm_rules/libs:cxx")

DECLARATION_ATTRS = {
    "api": attr.label(cfg = to_wasm, providers = [CcInfo]),
    "component": attr.label(providers = [ComponentInfo]),
    "exports": attr.string_list(),
    "import_memory": attr.bool(),
    "imports": attr.string_list(),
    "max_memory": attr.string(),
    "max_size": attr.string(),
    "memory": attr.string(),
    "stack": attr.string(),
    "_dev": attr.label(default = Label("//wasm_rules/config:dev")),
    "_reference": attr.label(default = Label("//wasm_rules/config:reference")),
}

def _check_libs(ctx, has_heap):
    for library in ctx.attr.libs:
        if SystemLibraryInfo not in library:
            fail("`libs` has {}, which is no system library. Move it to `deps`.".format(label_text(library.label)))
    allocators = [label_text(library.label) for library in ctx.attr.libs if library[SystemLibraryInfo].allocator]
    if len(allocators) > 1:
        fail("`libs` has two allocators, {}. Keep one.".format(" and ".join(allocators)))
    if ctx.attr.exceptions and _CXX not in [library.label for library in ctx.attr.libs]:
        fail("`exceptions` needs the C++ library. Add @rules_wasm_c//wasm_rules/libs:cxx to `libs`.")
    if allocators and not has_heap:
        fail("`libs` has the allocator {}, which has no heap to use. Set `memory` or `max_memory`.".format(allocators[0]))

def _has_budget(ctx):
    """A budget is for the module with every optimization that it asks for."""
    tools = ctx.toolchains[TOOLCHAIN_TYPE]
    reference = ctx.attr.reference or ctx.attr._reference[BuildSettingInfo].value
    loses_simd = ctx.attr.simd and NO_SIMD in ctx.features
    return not reference and not loses_simd and tools.wasm_opt

def declare(ctx):
    """Checks the attributes in `DECLARATION_ATTRS`.

    Args:
      ctx: the context of `wasm_module`.

    Returns:
      A Declaration of internal/policy/declaration.go.
    """
    memory = parse_size(ctx.attr.memory, "memory", PAGE)
    max_memory = parse_size(ctx.attr.max_memory, "max_memory", PAGE)
    for attribute, size in {"memory": memory, "max_memory": max_memory}.items():
        if size > 4 * GIB:
            fail("`{}` is {}, but wasm32 can address 4GiB. Lower it.".format(attribute, getattr(ctx.attr, attribute)))
    if max_memory and max_memory < memory:
        fail("`max_memory` ({}) is below `memory` ({}). Raise it, or take it out.".format(ctx.attr.max_memory, ctx.attr.memory))
    _check_libs(ctx, has_heap = memory or max_memory)
    wasi = any([library[SystemLibraryInfo].wasi for library in ctx.attr.libs])
    if wasi and ctx.attr.component:
        fail("A component imports nothing. Take libs:wasi out of `libs`, or use wasm_module.")
    for name in ctx.attr.imports:
        if "." not in name:
            fail("`imports` has \"{0}\", which names no module. Write \"env.{0}\".".format(name))
    exports = [name for name in ctx.attr.exports if name != "memory"] or (["_start"] if wasi else [])
    if not exports:
        fail("`exports` is empty, so the module would hold no code. List the functions that a host calls.")

    names, patterns = split_exports(exports)
    return struct(
        label = label_text(ctx.label),
        exports = names,
        patterns = patterns,
        api = api_model(ctx) != None,
        imports = ctx.attr.imports,
        wasi = wasi,
        features = features_of(ctx),
        memory = memory,
        max_memory = 0 if max_memory == memory else max_memory,
        import_memory = ctx.attr.import_memory,
        stack = parse_size(ctx.attr.stack or "0B", "stack", 16),
        max_size = parse_size(ctx.attr.max_size, "max_size") if _has_budget(ctx) else 0,
        debug = ctx.attr._dev[BuildSettingInfo].value or ctx.var["COMPILATION_MODE"] == "dbg",
        component = ctx.attr.component[ComponentInfo].declaration if ctx.attr.component else None,
    )
