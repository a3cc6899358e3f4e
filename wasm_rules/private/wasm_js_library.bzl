"""A module as an ES module with types."""

load(":bindgen.bzl", "BINDGEN_ATTRS", "run_bindgen")
load(":testing.bzl", "module_info")

FolderInfo = provider(doc = "Files that belong together in a folder.", fields = {"files": "dict of a path in the folder to a File"})

def _wasm_js_library_impl(ctx):
    module = module_info(ctx.attr.module)
    stem = module.wasm.basename.removesuffix(".wasm")
    runtime = ctx.files._component_runtime if module.declaration.component else ctx.files._module_runtime + (ctx.files._typed_runtime if module.api else [])

    # Copies and not links, since Node resolves an import from where a link leads.
    copies = {file.basename: file for file in ctx.files.module if file != module.wasm} | {"runtime/" + file.basename: file for file in runtime}
    files = {
        path: ctx.actions.declare_file(ctx.label.name + "/" + path)
        for path in [stem + ".js", stem + ".d.ts", stem + ".wasm", "package.json"] + copies.keys()
    }
    run_bindgen(
        ctx,
        "javascript",
        {"name": stem, "folder": files["package.json"].dirname, "copies": {path: file.path for path, file in copies.items()}},
        mnemonic = "WasmJavaScript",
        inputs = copies.values(),
        outputs = files.values(),
    )
    return [DefaultInfo(files = depset(files.values()), runfiles = ctx.runfiles(files.values())), FolderInfo(files = files)]

_wasm_js_library = rule(
    implementation = _wasm_js_library_impl,
    attrs = BINDGEN_ATTRS | {
        "_component_runtime": attr.label(default = Label("//host/js:for_components")),
        "_module_runtime": attr.label(default = Label("//host/js:for_modules")),
        "_typed_runtime": attr.label(default = Label("//host/js:for_typed_calls")),
    },
)

def wasm_js_library(name, module, names = False, **kwargs):
    """Writes the folder `NAME/`, with `MODULE.js`: an ES module that loads and calls `MODULE.wasm`.

    The folder also has `MODULE.d.ts`, the module, its licences and a small runtime, and needs
    nothing else. It works in Node, pages and workers. See [JavaScript](javascript.md).

    Args:
      name: the target's name, and the folder's.
      module: a `wasm_module`, which gets `instantiate`, or a `qip_component`, which gets `render` and `load`.
      names: whether `MODULE.wasm` has its function names, so that [a trap](errors.md#errors-at-run-time) shows them.
      **kwargs: the attributes of any target.
    """
    _wasm_js_library(name = name, module = module, names = names, **kwargs)
