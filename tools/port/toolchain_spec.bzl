"""Hands the wasm32 toolchain and the system libraries to a program that `bazel run` starts."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("//wasm_rules:support.bzl", "CODE_ATTRS", "HELPER_ATTR", "SystemLibraryInfo", "TOOLCHAIN_TYPE", "compiler_command", "link_inputs", "runfile", "to_wasm")

def _toolchain_spec_impl(ctx):
    c, cxx = [compiler_command(ctx, cc_common.create_compilation_context(), [], action) for action in (ACTION_NAMES.c_compile, ACTION_NAMES.cpp_compile)]
    tools = ctx.toolchains[TOOLCHAIN_TYPE]
    libs = {library.label.name: link_inputs([library[SystemLibraryInfo].cc_info]) for library in ctx.attr.libs}
    if "wasi" in libs:
        libs["wasi"] = link_inputs([library[SystemLibraryInfo].beside_wasi for library in ctx.attr.libs if library.label.name in ("no_host", "wasi")])
    files = depset(
        [ctx.executable._helper] + [file for link in libs.values() for file in link.whole + link.archives],
        transitive = c.inputs + [tools.nm.files, tools.wasm_ld.files],
    ).to_list()
    spec = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(spec, json.encode({
        "archiver": [file.path for file in find_cc_toolchain(ctx).all_files.to_list() if file.basename.endswith("llvm-ar")][0],
        "c": c.arguments,
        "cxx": cxx.arguments,
        "files": {file.path: runfile(ctx, file) for file in files},
        "helper": ctx.executable._helper.path,
        "libs": {name: {"archives": [file.path for file in link.archives], "whole": [file.path for file in link.whole]} for name, link in libs.items()},
        "linker": tools.wasm_ld.executable.path,
        "nm": tools.nm.executable.path,
    }))
    return [DefaultInfo(files = depset([spec]), runfiles = ctx.runfiles(files))]

toolchain_spec = rule(
    implementation = _toolchain_spec_impl,
    doc = "Writes the spec of internal/toolchain, with the flags that a module has.",
    attrs = CODE_ATTRS | HELPER_ATTR | {"libs": attr.label_list(providers = [SystemLibraryInfo])},
    cfg = to_wasm,
    fragments = ["cpp"],
    toolchains = use_cc_toolchain() + [TOOLCHAIN_TYPE],
)
