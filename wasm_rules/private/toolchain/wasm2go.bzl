"""The repository of wasm2go, which only `engine = "go"` fetches and builds.

It is no requirement of our go.mod. There it would raise every user's Go to 1.26, and their golang.org/x/tools with it.
"""

load(":go_module.bzl", "download_go_module")

# tools/actions/bindgen/gocode edits wasm2go's output, so check that with any new version.
_WASM2GO = {"path": "github.com/ncruces/wasm2go", "version": "v0.5.0", "sum": "h1:4rGV3IsHPRdnVFYxdCCM4BS5GyOnbr6ySOUhZZzATO0="}

# It uses one package of this. The version that it asks for needs Go 1.26, which its own code does not.
_TOOLS = {"path": "golang.org/x/tools", "version": "v0.30.0", "sum": "h1:BgcpHewrV5AUp2G9MebG4XPFI1E2W41zU1SaqVA9vJY="}

_GO_MOD = """\
module github.com/ncruces/wasm2go

go 1.25.0

require golang.org/x/tools v0.0.0

replace golang.org/x/tools => ./tools
"""

_BUILD = """\
load("{}", "go_program")

exports_files(["LICENSE"])

go_program(name = "wasm2go", srcs = glob(["**/*.go", "**/go.mod"]), visibility = ["//visibility:public"])
""".format(Label("//wasm_rules/private:go_tool.bzl"))

def _keep_packages(ctx, source, packages, destination):
    for package in packages:
        for file in ctx.path(source).get_child(package).readdir(watch = "no"):
            if file.basename.endswith(".go") and not file.basename.endswith("_test.go"):
                ctx.rename(file, "/".join([destination, package, file.basename]))

def _program_impl(ctx):
    download_go_module(ctx, "sources/wasm2go", **_WASM2GO)
    download_go_module(ctx, "sources/tools", **_TOOLS)
    _keep_packages(ctx, "sources/wasm2go", [".", "helpers", "internal/mangle", "internal/offset", "internal/passes"], ".")
    _keep_packages(ctx, "sources/tools", ["go/ast/astutil"], "tools")
    ctx.rename("sources/wasm2go/LICENSE", "LICENSE")
    ctx.delete("sources")
    ctx.file("go.mod", _GO_MOD)
    ctx.file("tools/go.mod", "module golang.org/x/tools\n\ngo 1.25.0\n")
    ctx.file("BUILD.bazel", _BUILD)
    return ctx.repo_metadata(reproducible = True)

_program = repository_rule(implementation = _program_impl)

def _wasm2go_impl(ctx):
    _program(name = "wasm_c_wasm2go")
    return ctx.extension_metadata(reproducible = True)

# An extension apart, so that a build with no Go package loads nothing for it.
wasm2go = module_extension(implementation = _wasm2go_impl)
