"""Expat 2.9.0."""

load("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")

def _expat_impl(ctx):
    upstream_tree(
        name = "expat",
        package = {
            "file": "expat_2.9.0.orig.tar.gz",
            "name": "expat",
            "source": "debian/trixie",
            "version": "2.9.0",
        },
        sha256 = "6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27",
        strip_prefix = "libexpat-R_2_9_0",
        urls = ["https://github.com/libexpat/libexpat/archive/refs/tags/R_2_9_0.tar.gz"],
    )
    return ctx.extension_metadata(reproducible = True)

expat = module_extension(implementation = _expat_impl)
