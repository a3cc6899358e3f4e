"""SQLite 3.52.0."""

load("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")

def _sqlite_impl(ctx):
    upstream_tree(
        name = "sqlite",
        build_file = Label(":sqlite.BUILD.bazel"),
        package = {
            "file": "sqlite3-6.0.1.tgz",
            "inner": "package/deps/sqlite-autoconf-3520000.tar.gz",
            "name": "sqlite3",
            "sha256": "ab8d044a93e05bd031d7ea75547c7fa60387cdc259d27f93c0e3e2832c4b1df9",
            "source": "npm",
            "version": "6.0.1",
        },
        sha256 = "f6b50b0c103392af32a8be15b2b9d25959de9a00a70c3979128aafeaa5338b3f",
        strip_prefix = "sqlite-autoconf-3520000",
        urls = ["https://www.sqlite.org/2026/sqlite-autoconf-3520000.tar.gz"],
    )
    return ctx.extension_metadata(reproducible = True)

sqlite = module_extension(implementation = _sqlite_impl)
