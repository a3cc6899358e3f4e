"""The repository that says what `libs:c`, `libs:cxx`, `libs:no_host` and `libs:wasi` are: ours, or those of a user's sysroot."""

load("//wasm_rules/private/fetch:origin.bzl", "ARCHIVE_OR_FOLDER_ATTRS", "keep", "obtain")

SYSROOT_ATTRS = ARCHIVE_OR_FOLDER_ATTRS | {
    "target": attr.string(default = "wasm32-wasip1", doc = "The triple that the sysroot was built for, and that all code is then compiled for."),
}

_OURS = {
    "beyond_wasi": Label("//wasm_rules/libs/no_host:beyond_wasi"),
    "c": Label("//wasm_rules/libs/libc"),
    "cxx": "@wasm_c_system_sources//cxx",
    "cxx_headers": "@wasm_c_system_sources//cxx:headers",
    "headers": "@wasm_c_system_sources//musl:headers",
    "no_host": Label("//wasm_rules/libs/no_host"),
    "wasi": Label("//wasm_rules/libs/wasi"),
}

def _write_lacking(ctx, names):
    """Tells the port command which of the system libraries it must do without."""
    ctx.file("libs.bzl", "LACKING = {}\n".format(names))

def _default_sysroot_impl(ctx):
    _write_lacking(ctx, [])
    alias = "alias(name = \"{}\", actual = \"{}\", visibility = [\"//visibility:public\"])\n"
    ctx.file("BUILD.bazel", "".join([alias.format(name, label) for name, label in _OURS.items()]))

default_sysroot_repository = repository_rule(implementation = _default_sysroot_impl)

_BUILD = """\
load("{macro}", "targets")

targets({triple}, {include}, {lib})
"""

def _holding(root, folders, name):
    for folder in folders:
        if root.get_child(folder, name).exists:
            return "root/" + folder
    fail("wasm_c.sysroot has no {} in {}. Correct its `path`, `strip_prefix` or `target`.".format(name, " or ".join(folders)))

def _sysroot_impl(ctx):
    root = obtain(ctx)
    arguments = {kind: _holding(root, [kind + "/" + ctx.attr.target, kind], name) for kind, name in {"include": "stdio.h", "lib": "libc.a"}.items()}
    ctx.file("BUILD.bazel", _BUILD.format(macro = Label(":sysroot_targets.bzl"), triple = repr(ctx.attr.target), **{key: repr(value) for key, value in arguments.items()}))
    optional = {"cxx": "libc++.a", "wasi": "crt1-command.o"}
    _write_lacking(ctx, ["no_host"] + [name for name, file in optional.items() if not root.get_child(arguments["lib"].removeprefix("root/"), file).exists])

    # All of it, since its links may point anywhere within.
    return keep(ctx, {"root": root})

sysroot_repository = repository_rule(implementation = _sysroot_impl, attrs = SYSROOT_ATTRS)
