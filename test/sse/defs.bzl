"""Derives the test's calls from the headers."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")

def _intrinsic_calls_impl(ctx):
    headers = ctx.attr.headers[CcInfo].compilation_context.headers
    ctx.actions.run(
        executable = ctx.executable._calls,
        arguments = [ctx.actions.args().add(ctx.outputs.out).add_all(headers)],
        inputs = headers,
        outputs = [ctx.outputs.out],
    )

intrinsic_calls = rule(
    implementation = _intrinsic_calls_impl,
    attrs = {
        "headers": attr.label(providers = [CcInfo]),
        "out": attr.output(),
        "_calls": attr.label(default = "//test/sse/calls:for_actions", executable = True, cfg = "exec"),
    },
)
