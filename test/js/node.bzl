"""Runs a script in Node, as a test."""

load("@bazel_skylib//lib:shell.bzl", "shell")

def _node_repository_impl(ctx):
    found = ctx.execute([ctx.path(Label("//:tools/launcher/provide-tool")), "node"])
    if found.return_code:
        fail("The JavaScript tests need Node 20 or later on PATH, and it could not be installed:\n" + found.stderr)
    ctx.symlink(found.stdout.strip() + "/node", "node")
    ctx.watch(found.stdout.strip() + "/node")
    ctx.file("BUILD.bazel", 'exports_files(["node"])')

node_repository = repository_rule(
    implementation = _node_repository_impl,
    doc = "The machine's Node, or else one that the launcher installs.",
    configure = True,
)

# In a copy, since a script may write there, and Node would follow the links of runfiles.
_SCRIPT = """\
#!/usr/bin/env bash
set -e
node=$PWD/{node}
cp -RL {project} "$TEST_TMPDIR/my app"
cd "$TEST_TMPDIR/my app"
chmod -R u+w .
exec "$node" {arguments}
"""

def _node_test_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(executable, is_executable = True, content = _SCRIPT.format(
        node = shell.quote(ctx.file._node.short_path),
        project = shell.quote(ctx.file.project.short_path),
        arguments = " ".join([shell.quote(argument) for argument in ctx.attr.arguments]),
    ))
    return [
        DefaultInfo(executable = executable, runfiles = ctx.runfiles([ctx.file._node, ctx.file.project])),
        # Node's shared libraries stay on this machine.
        testing.ExecutionInfo({"no-remote-exec": ""}),
    ]

node_test = rule(
    implementation = _node_test_impl,
    attrs = {
        "arguments": attr.string_list(doc = "Node's flags, and a script in `project`."),
        "project": attr.label(allow_single_file = True, doc = "The folder in which Node runs."),
        "_node": attr.label(default = "@node", allow_single_file = True),
    },
    test = True,
)
