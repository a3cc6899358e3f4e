"""The wasm-opt step."""

load("//wasm_rules/private/toolchain:toolchain.bzl", "TOOLCHAIN_TYPE")
load(":helper.bzl", "HELPER_ATTR", "run_helper")
load(":transitions.bzl", "OPT_ATTR")
load(":wasm_features.bzl", "FEATURE_ATTRS", "WASM_FEATURES", "features_of")

WASM_OPT_FLAGS_ATTR = {"wasm_opt_flags": attr.string_list()}

_LEVELS = {
    "size": ["-Oz"],
    # What LLVM has kept apart stays so: V8 optimizes a function only between its calls, and wazero spills in a large one.
    "speed": ["-O3", "--one-caller-inline-max-function-size=50"],
}

def optimize(ctx, *, module, output, flags = []):
    """Runs wasm-opt.

    Args:
      ctx: the context of a rule that has the attributes and toolchain of `wasm_opt`.
      module: the input.
      output: the file to write.
      flags: what the caller knows to be safe for this module.

    Returns:
      A file with the same code as `output`, and the function names of `module`.
    """
    tool = ctx.toolchains[TOOLCHAIN_TYPE].wasm_opt
    named = ctx.actions.declare_file(ctx.label.name + ".named.wasm")
    flags = flags + ["--enable-" + WASM_FEATURES[name] for name in features_of(ctx)]
    flags += _LEVELS[ctx.attr.opt]
    run_helper(
        ctx,
        "optimize",
        {
            "optimizer": tool.executable.path if tool else "",
            "flags": flags + ctx.attr.wasm_opt_flags,
            "input": module.path,
            "named": named.path,
            "output": output.path,
        },
        mnemonic = "WasmOpt",
        inputs = [module] + ([tool.files] if tool else []),
        outputs = [output, named],
        toolchain = TOOLCHAIN_TYPE,
    )
    return named

def _wasm_opt_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".wasm")
    named = optimize(ctx, module = ctx.file.src, output = output)
    return [DefaultInfo(files = depset([output])), OutputGroupInfo(named = depset([named]))]

_wasm_opt = rule(
    implementation = _wasm_opt_impl,
    attrs = FEATURE_ATTRS | HELPER_ATTR | OPT_ATTR | WASM_OPT_FLAGS_ATTR | {
        "src": attr.label(allow_single_file = [".wasm"], mandatory = True),
    },
    toolchains = [TOOLCHAIN_TYPE],
)

def wasm_opt(name, src, opt = "speed", simd = True, wasm_features = None, wasm_opt_flags = [], **kwargs):
    """Optimizes any module with wasm-opt, and writes `NAME.wasm` with no custom section.

    Args:
      name: the target's name.
      src: a `.wasm` file, or a `wasm_module`.
      opt: as for `wasm_module`.
      simd: as for `wasm_module`.
      wasm_features: as for `wasm_module`.
      wasm_opt_flags: as for `wasm_module`.
      **kwargs: the attributes of any target.
    """
    _wasm_opt(name = name, src = src, opt = opt, simd = simd, wasm_features = wasm_features, wasm_opt_flags = wasm_opt_flags, **kwargs)
