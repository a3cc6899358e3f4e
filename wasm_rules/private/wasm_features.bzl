"""The WebAssembly features that a module may use: one list for compiler, linker, wasm-opt and check."""

# By LLVM's name, with wasm-opt's name for each.
WASM_FEATURES = {
    "bulk-memory": "bulk-memory",
    "mutable-globals": "mutable-globals",
    "nontrapping-fptoint": "nontrapping-float-to-int",
    "sign-ext": "sign-ext",
    "simd128": "simd",
}

SCALAR_FEATURES = [name for name in WASM_FEATURES if name != "simd128"]

# In `--features`, it overrides `simd`.
NO_SIMD = "wasm_no_simd"

FEATURE_ATTRS = {
    "simd": attr.bool(default = True),
    "wasm_features": attr.string_list(default = SCALAR_FEATURES),
}

def cc_feature(name):
    """Returns the `cc_toolchain` feature that turns on a WebAssembly feature."""
    return "wasm_" + name

def known_features_of(attr, flags):
    """Returns the sorted feature list of a rule that has `FEATURE_ATTRS`, under those `--features`. For a transition, whose errors name no target."""
    return [name for name in WASM_FEATURES if name in attr.wasm_features or (name == "simd128" and attr.simd and NO_SIMD not in flags)]

def features_of(ctx):
    """As `known_features_of`, but fails on an unknown name.

    Args:
      ctx: the rule's context.

    Returns:
      Keys of `WASM_FEATURES`.
    """
    for name in ctx.attr.wasm_features:
        if name not in SCALAR_FEATURES:
            fail("{}: `wasm_features` has \"{}\". Choose from {}; SIMD has its own attribute, `simd`.".format(ctx.attr.name, name, SCALAR_FEATURES))
    return known_features_of(ctx.attr, ctx.features)
