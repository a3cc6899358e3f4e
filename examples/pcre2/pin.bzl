"""PCRE2 10.46."""

load("@rules_wasm_c//wasm_rules:extensions.bzl", "upstream_tree")

def _pcre2_impl(ctx):
    upstream_tree(
        name = "pcre2",
        package = {
            "file": "pcre2_10.46.orig.tar.gz",
            "name": "pcre2",
            "source": "debian/trixie",
            "version": "10.46",
        },
        sha256 = "8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07",
        strip_prefix = "pcre2-10.46",
        urls = ["https://github.com/PCRE2Project/pcre2/releases/download/pcre2-10.46/pcre2-10.46.tar.gz"],
    )
    return ctx.extension_metadata(reproducible = True)

pcre2 = module_extension(implementation = _pcre2_impl)
