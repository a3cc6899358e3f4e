"""The repositories of the portable toolchain."""

load("@bazel_skylib//lib:shell.bzl", "shell")
load("//wasm_rules/private/fetch:download.bzl", "download_through", "run")
load("//wasm_rules/private/fetch:npm.bzl", "download_npm_package")
load(":pins.bzl", "PORTABLE_BINARYEN")
load(":programs.bzl", "BUILTIN_HEADERS", "PROGRAMS_BUILD")

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["llvm.wasm"])
"""

def _portable_llvm_impl(ctx):
    pin = json.decode(ctx.read(Label("//internal/llvm:pin.json")))

    # The pin decides the content, so the origin is no input.
    origin = ctx.os.environ.get("WASMC_COMPILER", "")
    archive = "package.tmp/" + pin["file"]
    if "://" in origin:
        ctx.download(url = origin, output = archive, sha256 = pin["sha256"])
    elif origin:
        download_through(ctx, output = archive, sha256 = pin["sha256"], fetch = lambda: ctx.workspace_root.get_child(origin))
    else:
        download_npm_package(ctx, pin, archive)
    ctx.extract(archive, output = "package.tmp")
    ctx.extract("package.tmp/" + pin["resources"], output = "package.tmp/resources")
    ctx.rename("package.tmp/" + pin["module"], "llvm.wasm")

    # The folders there are wasi-libc's and libc++'s, and modules have our own.
    for entry in ctx.path("package.tmp/resources/include").readdir(watch = "no"):
        if not entry.is_dir:
            ctx.rename(entry, "include/" + entry.basename)
    ctx.delete("package.tmp")
    ctx.file("BUILD.bazel", _BUILD + BUILTIN_HEADERS)
    return ctx.repo_metadata(reproducible = True)

portable_llvm_repository = repository_rule(implementation = _portable_llvm_impl)

def _portable_binaryen_impl(ctx):
    if not ctx.which("node"):
        fail("On this machine wasm-opt runs in Node.js. Install that, or name a native one with wasm_c.binaryen.")
    download_npm_package(ctx, PORTABLE_BINARYEN, "package.tmp/binaryen.tgz")
    ctx.extract("package.tmp/binaryen.tgz", output = "package.tmp")
    ctx.rename("package.tmp/package/bin/wasm-opt", "lib/wasm-opt.cjs")
    ctx.delete("package.tmp")

    # A version manager's stand-in would not run in an action, which has no environment.
    node = run(ctx, ["node", "--print", "process.execPath"]).strip()
    ctx.file("bin/wasm-opt", "#!/bin/sh\nexec {} \"${{0%/*}}/../lib/wasm-opt.cjs\" \"$@\"\n".format(shell.quote(node)))
    ctx.watch(node)
    ctx.file("BUILD.bazel", PROGRAMS_BUILD)

portable_binaryen_repository = repository_rule(implementation = _portable_binaryen_impl)

def _user_cache_impl(ctx):
    variables = {name: ctx.getenv(name) for name in ("HOME", "XDG_CACHE_HOME") if ctx.getenv(name)}
    ctx.file("BUILD.bazel", "")
    ctx.file("variables.bzl", "CACHE_VARIABLES = {}\n".format(repr(variables)))

user_cache_repository = repository_rule(implementation = _user_cache_impl, doc = "Holds the variables that say where the user's cache folder is.")
