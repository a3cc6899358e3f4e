"""Finds the wazero that Gazelle has selected, which the root module may have raised."""

def _wazero_version_impl(ctx):
    _, found, rest = ctx.read(ctx.attr.build_file).partition("pkg:golang/github.com/tetratelabs/wazero@")
    ctx.file("BUILD.bazel")
    ctx.file("version.bzl", "WAZERO_VERSION = {}\n".format(repr(rest.partition('"')[0] if found else "")))

wazero_version = repository_rule(
    implementation = _wazero_version_impl,
    attrs = {"build_file": attr.label(doc = "The one that Gazelle wrote for wazero, which has its package URL.")},
)
