"""LZ4 1.10.0."""

load("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")

def _lz4_impl(ctx):
    upstream_tree(
        name = "lz4",
        package = {
            "file": "lz4_1.10.0.orig.tar.gz",
            "name": "lz4",
            "source": "debian/trixie",
            "version": "1.10.0",
        },
        sha256 = "537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b",
        strip_prefix = "lz4-1.10.0",
        urls = ["https://github.com/lz4/lz4/releases/download/v1.10.0/lz4-1.10.0.tar.gz"],
    )
    return ctx.extension_metadata(reproducible = True)

lz4 = module_extension(implementation = _lz4_impl)
