"""SQLite 3.53.4."""

load("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")

def _sqlite_impl(ctx):
    upstream_tree(
        name = "sqlite",
        build_file = Label(":sqlite.BUILD.bazel"),
        files = {
            "sqlite3.c": "b1dd5d74ec7f29055a6684fa06fb3c2f6821c87dd38f9a458dfd2e8a1db28189",
            "sqlite3.h": "919e7f2e8ed1d8f56ac17b412b8971c76aa5d1a879752cc6058f75e7d5910e1d",
        },
        package = {
            "file": "appthreat-sqlite3-9.0.2.tgz",
            "name": "@appthreat/sqlite3",
            "sha256": "a52fcf4edad7be543c9b3a212ac77820f7520b379b355a2e68fa22c746780984",
            "source": "npm",
            "strip_prefix": "package/deps/sqlite-amalgamation-3530400",
            "version": "9.0.2",
        },
        patches = [Label(":public_domain.patch")],
        strip_prefix = "sqlite-amalgamation-3530400",
        urls = ["https://www.sqlite.org/2026/sqlite-amalgamation-3530400.zip"],
    )
    return ctx.extension_metadata(reproducible = True)

sqlite = module_extension(implementation = _sqlite_impl)
