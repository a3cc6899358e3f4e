"""Hands the wasm32 compiler to a program that `bazel run` starts."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("//wasm_rules:support.bzl", "CODE_ATTRS", "TOOLCHAIN_TYPE", "compiler_command", "runfile", "to_wasm")

def _toolchain_spec_impl(ctx):
    compiler = compiler_command(ctx, cc_common.create_compilation_context(), [])
    nm = ctx.toolchains[TOOLCHAIN_TYPE].nm
    files = depset(transitive = compiler.inputs + [nm.files]).to_list()
    spec = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(spec, json.encode({
        "compile": compiler.arguments,
        "files": {file.path: runfile(ctx, file) for file in files},
        "nm": nm.executable.path,
    }))
    return [DefaultInfo(files = depset([spec]), runfiles = ctx.runfiles(files))]

toolchain_spec = rule(
    implementation = _toolchain_spec_impl,
    doc = "Writes the `toolchain` of compiler.go, with the flags that a module has by default.",
    attrs = CODE_ATTRS,
    cfg = to_wasm,
    fragments = ["cpp"],
    toolchains = use_cc_toolchain() + [TOOLCHAIN_TYPE],
)
