"""Runs a generator of bindings."""

load(":helper.bzl", "run_helper")
load(":testing.bzl", "module_info")

BINDGEN_ATTRS = {
    "module": attr.label(mandatory = True),
    "names": attr.bool(),
    "_helper": attr.label(default = Label("//tools/actions/bindgen:for_actions"), executable = True, cfg = "exec"),
}

def bound_wasm(ctx):
    """Returns the file that the bindings run, for a rule that has `BINDGEN_ATTRS`."""
    module = module_info(ctx.attr.module)
    return module.named if ctx.attr.names else module.wasm

def run_bindgen(ctx, verb, request, *, mnemonic, outputs, inputs = [], **kwargs):
    """As `run_helper`, with the fields of model.Request added to the request.

    Args:
      ctx: the context of a rule that has `BINDGEN_ATTRS`.
      verb: see tools/actions/bindgen/main.go.
      request: the rest of the verb's request.
      mnemonic: names the kind of action.
      outputs: list of files.
      inputs: files and depsets beyond the module.
      **kwargs: passed to `ctx.actions.run`.
    """
    wasm = bound_wasm(ctx)
    module = module_info(ctx.attr.module)
    request = request | {"wasm": wasm.path, "declaration": module.declaration, "api": module.api.path if module.api else ""}
    run_helper(ctx, verb, request, mnemonic = mnemonic, outputs = outputs, inputs = inputs + [wasm] + ([module.api] if module.api else []), **kwargs)
