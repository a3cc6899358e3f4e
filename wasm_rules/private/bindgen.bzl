"""Runs a generator of bindings."""

load(":helper.bzl", "run_helper")
load(":testing.bzl", "module_info")

BINDGEN_ATTRS = {
    "module": attr.label(mandatory = True),
    "_helper": attr.label(default = Label("//tools/actions/bindgen:for_actions"), executable = True, cfg = "exec"),
}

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
    module = module_info(ctx.attr.module)
    request = request | {"wasm": module.wasm.path, "declaration": module.declaration}
    run_helper(ctx, verb, request, mnemonic = mnemonic, outputs = outputs, inputs = inputs + [module.wasm], **kwargs)
