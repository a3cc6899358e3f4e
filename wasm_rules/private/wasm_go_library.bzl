"""A module as a Go package."""

load("@rules_go//go:def.bzl", "go_library")
load(":bindgen.bzl", "BINDGEN_ATTRS", "bound_wasm", "run_bindgen")
load(":macros.bzl", "inner_attrs")
load(":providers.bzl", "WasmModuleInfo")
load(":testing.bzl", "module_info")
load(":transitions.bzl", "without_simd")

# What a package may import, by its engine. Under "go", only a WASI module's imports wazero.
_SHARED = ["//host/cabi", "//host/component", "//host/core", "//host/engine", "@com_github_tetratelabs_wazero//:wazero"]
_HOSTS = {"go": _SHARED + ["//host/translated"], "wazero": _SHARED + ["//host/qip"]}

def _go_sources_impl(ctx):
    module = module_info(ctx.attr.module)
    source, wasm, licenses = [ctx.actions.declare_file(ctx.label.name + "/" + name) for name in ("module.go", "module.wasm", "LICENSES.txt")]
    ctx.actions.symlink(output = wasm, target_file = bound_wasm(ctx))
    ctx.actions.symlink(output = licenses, target_file = module.notices)
    typed = [ctx.actions.declare_file(ctx.label.name + "/api.go")] if module.api else []
    request = {"package": ctx.attr.package, "embedded": wasm.basename, "translation": ctx.attr.translation, "output": source.path, "typedOutput": typed[0].path if typed else ""}
    run_bindgen(ctx, "go", request, mnemonic = "WasmGoLibrary", outputs = [source] + typed)
    return [DefaultInfo(files = depset([source] + typed)), OutputGroupInfo(embedded = depset([licenses] if ctx.attr.translation else [wasm, licenses]))]

_go_sources = rule(implementation = _go_sources_impl, attrs = BINDGEN_ATTRS | {"package": attr.string(), "translation": attr.string()})

def _scalar_module_impl(ctx):
    return [module_info(ctx.attr.module[0])]

_scalar_module = rule(implementation = _scalar_module_impl, attrs = {"module": attr.label(cfg = without_simd)}, provides = [WasmModuleInfo])

def _code_sources_impl(ctx):
    sources = {name: ctx.actions.declare_file("{}/{}.go".format(ctx.label.name, name)) for name in ("checked", "guarded", "program")}
    request = {"wasm2go": ctx.executable._wasm2go.path, "outputs": {name: file.path for name, file in sources.items()}}
    run_bindgen(ctx, "go-code", request, mnemonic = "Wasm2Go", outputs = sources.values(), tools = [ctx.executable._wasm2go])

    # Some of wasm2go's own functions are in its output.
    license = ctx.actions.declare_file(ctx.label.name + "/LICENSE.wasm2go")
    ctx.actions.symlink(output = license, target_file = ctx.file._license)
    return [DefaultInfo(files = depset(sources.values())), OutputGroupInfo(embedded = depset([license]))]

_code_sources = rule(
    implementation = _code_sources_impl,
    attrs = BINDGEN_ATTRS | {
        "_license": attr.label(default = Label("@wasm_c_wasm2go//:LICENSE"), allow_single_file = True),
        "_wasm2go": attr.label(default = Label("@wasm_c_wasm2go//:wasm2go"), executable = True, cfg = "exec"),
    },
)

def _go_package(name, sources, inner, **kwargs):
    native.filegroup(name = name + ".embedded", srcs = [sources], output_group = "embedded", **inner)
    go_library(name = name, srcs = [sources], embedsrcs = [name + ".embedded"], **kwargs)

def wasm_go_library(name, module, importpath, names = False, engine = "wazero", **kwargs):
    """A `go_library` that holds a module and calls it, with no cgo.

    [The Go page](go.md) describes the package.

    Args:
      name: the target's name.
      module: a `wasm_module` or `qip_component`.
      importpath: the package's path. Its last part is the package's name.
      names: whether to keep the module's function names, so that [a trap](errors.md#errors-at-run-time) shows them.
      engine: `"wazero"` embeds the module, and compiles it at run time. `"go"` builds it without SIMD, and translates it to Go. [A table](go.md#choosing-an-engine) compares them.
      **kwargs: other attributes of `go_library`, except its sources.
    """
    if engine not in _HOSTS:
        fail("{}: `engine` is {}. Write \"wazero\" or \"go\".".format(name, repr(engine)))
    inner = inner_attrs(kwargs)
    deps = [Label(label) for label in _HOSTS[engine]]
    translation = ""
    if engine == "go":
        _scalar_module(name = name + ".module", module = module, **inner)
        module, translation = name + ".module", importpath + "/internal/code"

        # A package apart, so that its names meet none of the module's.
        _code_sources(name = name + ".code.srcs", module = module, names = names, **inner)
        _go_package(name + ".code", name + ".code.srcs", inner, importpath = translation, deps = [Label("//host/translated")], **inner)
        deps.append(name + ".code")
    _go_sources(name = name + ".srcs", module = module, names = names, package = importpath.rpartition("/")[2], translation = translation, **inner)
    _go_package(name, name + ".srcs", inner, importpath = importpath, deps = deps, **kwargs)
