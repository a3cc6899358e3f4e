"""The repositories of the portable toolchain."""

load("//wasm_rules/private/fetch:download.bzl", "download_through", "run")
load(":programs.bzl", "BUILTIN_HEADERS")

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["llvm.wasm"])
"""

def _portable_llvm_impl(ctx):
    pin = json.decode(ctx.read(Label("//internal/llvm:pin.json")))

    def fetch():
        ctx.report_progress("Fetching " + pin["package"])
        fetcher = ctx.os.environ.get("RULES_WASM_C_PACKAGE_FETCHER")
        name, _, version = pin["package"].rpartition("@")
        if not fetcher and not ctx.which("npm"):
            fail("The portable toolchain comes through npm. Install that, or set WASMC_COMPILER to the path or URL of {}.".format(pin["file"]))
        command = [fetcher, "npm", name, version] if fetcher else ["npm", "pack", "--ignore-scripts", pin["package"]]
        run(ctx, command, working_directory = "package.tmp/new")
        return ctx.path("package.tmp/new/" + pin["file"])

    # The pin decides the content, so the origin is no input.
    origin = ctx.os.environ.get("WASMC_COMPILER", "")
    archive = "package.tmp/" + pin["file"]
    if "://" in origin:
        ctx.download(url = origin, output = archive, sha256 = pin["sha256"])
    else:
        download_through(ctx, output = archive, sha256 = pin["sha256"], fetch = (lambda: ctx.workspace_root.get_child(origin)) if origin else fetch)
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

def _user_cache_impl(ctx):
    variables = {name: ctx.getenv(name) for name in ("HOME", "XDG_CACHE_HOME") if ctx.getenv(name)}
    ctx.file("BUILD.bazel", "")
    ctx.file("variables.bzl", "CACHE_VARIABLES = {}\n".format(repr(variables)))

user_cache_repository = repository_rule(implementation = _user_cache_impl, doc = "Holds the variables that say where the user's cache folder is.")
