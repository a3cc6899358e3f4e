"""Lua 5.4.7."""

load("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")

def _lua_impl(ctx):
    upstream_tree(
        name = "lua",
        build_file = Label(":lua.BUILD.bazel"),
        package = {
            "file": "lua5.4_5.4.7.orig.tar.gz",
            "name": "lua5.4",
            "source": "debian/trixie",
            "version": "5.4.7",
        },
        sha256 = "9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30",
        strip_prefix = "lua-5.4.7",
        urls = ["https://www.lua.org/ftp/lua-5.4.7.tar.gz"],
    )
    return ctx.extension_metadata(reproducible = True)

lua = module_extension(implementation = _lua_impl)
