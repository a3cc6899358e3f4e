"""A module as a Go package."""

load("@rules_go//go:def.bzl", "go_library")
load(":bindgen.bzl", "BINDGEN_ATTRS", "bound_wasm", "run_bindgen")
load(":macros.bzl", "inner_attrs")
load(":testing.bzl", "module_info")

def _go_sources_impl(ctx):
    module = module_info(ctx.attr.module)
    source, wasm, licenses = [ctx.actions.declare_file(ctx.label.name + "/" + name) for name in ("module.go", "module.wasm", "LICENSES.txt")]
    ctx.actions.symlink(output = wasm, target_file = bound_wasm(ctx))
    ctx.actions.symlink(output = licenses, target_file = module.notices)
    typed = [ctx.actions.declare_file(ctx.label.name + "/api.go")] if module.api else []
    request = {"package": ctx.attr.package, "embedded": wasm.basename, "output": source.path, "typedOutput": typed[0].path if typed else ""}
    run_bindgen(ctx, "go", request, mnemonic = "WasmGoLibrary", outputs = [source] + typed)
    return [DefaultInfo(files = depset([source] + typed)), OutputGroupInfo(embedded = depset([wasm, licenses]))]

_go_sources = rule(implementation = _go_sources_impl, attrs = BINDGEN_ATTRS | {"package": attr.string()})

def wasm_go_library(name, module, importpath, names = False, **kwargs):
    """A `go_library` that embeds a module and calls it through wazero, with no cgo.

    [The Go page](go.md) describes the package.

    Args:
      name: the target's name.
      module: a `wasm_module` or `qip_component`.
      importpath: the package's path. Its last part is the package's name.
      names: whether to embed the module with its function names, so that [a trap](errors.md#errors-at-run-time) shows them.
      **kwargs: other attributes of `go_library`, except its sources.
    """
    inner = inner_attrs(kwargs)
    _go_sources(name = name + ".srcs", module = module, names = names, package = importpath.rpartition("/")[2], **inner)
    native.filegroup(name = name + ".embedded", srcs = [name + ".srcs"], output_group = "embedded", **inner)
    go_library(
        name = name,
        srcs = [name + ".srcs"],
        embedsrcs = [name + ".embedded"],
        importpath = importpath,
        deps = [
            Label("//host/cabi"),
            Label("//host/engine"),
            Label("//host/qip"),
            Label("@com_github_tetratelabs_wazero//:wazero"),
            Label("@com_github_tetratelabs_wazero//api"),
        ],
        **kwargs
    )
