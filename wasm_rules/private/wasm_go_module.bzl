"""Go packages as a module for the `go` command."""

load(":bindgen.bzl", "BINDGEN_ATTRS")
load(":helper.bzl", "label_text", "run_helper")

# The Go modules that go.mod may require.
_REQUIRED = [Label(name).repo_name for name in ("@com_github_tetratelabs_wazero", "@gazelles_wazero", "@org_golang_x_sync", "@org_golang_x_sys")]

_PackagesInfo = provider(doc = "A Go package and all that it imports, apart from what go.mod requires.", fields = {"packages": "depset of struct(importpath, label, files), or struct(foreign) for a target that is no package"})

def _packages_impl(target, ctx):
    if target.label.repo_name in _REQUIRED:
        return [_PackagesInfo(packages = depset())]
    if ctx.rule.kind != "go_library" or ctx.rule.attr.embed:
        # The rule reports it. To fail here would name the deepest of its dependencies.
        return [_PackagesInfo(packages = depset([struct(foreign = target.label)]))]

    # go:embed names a file from the folder of the sources.
    folder = ctx.rule.files.srcs[0].short_path.rpartition("/")[0] + "/"
    files = [(file, file.basename) for file in ctx.rule.files.srcs] + [(file, file.short_path.removeprefix(folder)) for file in ctx.rule.files.embedsrcs]
    own = struct(importpath = ctx.rule.attr.importpath, label = target.label, files = tuple(files))
    return [_PackagesInfo(packages = depset([own], transitive = [dep[_PackagesInfo].packages for dep in ctx.rule.attr.deps]))]

_packages = aspect(implementation = _packages_impl, attr_aspects = ["deps"])

def _wasm_go_module_impl(ctx):
    packages = depset(transitive = [dep[_PackagesInfo].packages for dep in ctx.attr.deps]).to_list()
    for package in packages:
        if hasattr(package, "foreign"):
            fail("{} is no plain Go package. Name a wasm_go_library, or a go_library with no `embed`.".format(label_text(package.foreign)))
    listed = [dep.label for dep in ctx.attr.deps]
    folder = ctx.actions.declare_directory(ctx.label.name)
    project = {"goMod": ctx.file._go_mod, "goSum": ctx.file._go_sum, "license": ctx.file._license}
    run_helper(
        ctx,
        "go-module",
        {key: file.path for key, file in project.items()} | {
            "path": ctx.attr.path,
            "packages": [{"importpath": package.importpath, "listed": package.label in listed, "files": {file.path: name for file, name in package.files}} for package in packages],
            "output": folder.path,
        },
        mnemonic = "WasmGoModule",
        inputs = project.values() + [file for package in packages for file, _ in package.files],
        outputs = [folder],
    )
    return [DefaultInfo(files = depset([folder]))]

_wasm_go_module = rule(
    implementation = _wasm_go_module_impl,
    attrs = {
        "deps": attr.label_list(aspects = [_packages], allow_empty = False),
        "path": attr.string(),
        "_go_mod": attr.label(default = Label("//:go.mod"), allow_single_file = True),
        "_go_sum": attr.label(default = Label("//:go.sum"), allow_single_file = True),
        "_helper": BINDGEN_ATTRS["_helper"],
        "_license": attr.label(default = Label("//:LICENSE"), allow_single_file = True),
    },
)

def wasm_go_module(name, path, deps, **kwargs):
    """Writes the folder `NAME`: a plain Go module, for use without Bazel, with the packages in `deps` and the code that runs them.

    Its `go.mod` requires only what those packages import.

    Args:
      name: the target's name.
      path: the Go module's path. Import paths that start with `rules_wasm_c/` are rewritten to start with it, and all others must start with it already.
      deps: `wasm_go_library` and `go_library` targets. Their only other dependencies may be wazero and `golang.org/x/sync`.
      **kwargs: the attributes of any target.
    """
    _wasm_go_module(name = name, path = path, deps = deps, **kwargs)
