"""Builds our Go programs with our own SDK. rules_go would take the root module's, which may be too old."""

load("@rules_go//go:def.bzl", "go_binary")
load("//wasm_rules/private/toolchain:priority.bzl", "EXTRA_TOOLCHAINS", "IS_ROOT_MODULE", "without_our_toolchains")

# As in MODULE.bazel.
_GO_VERSION = "1.26.8"

_GO_SETTINGS = {
    # Without cgo they need no C compiler for the host.
    str(Label("@rules_go//go/config:pure")): True,
    str(Label("@rules_go//go/config:msan")): False,
    str(Label("@rules_go//go/config:race")): False,
    str(Label("@rules_go//go/toolchain:sdk_name")): "",
    str(Label("@rules_go//go/toolchain:sdk_version")): _GO_VERSION,
}

def _to_our_go_impl(settings, _attr):
    # In the root module that SDK is the default, and a second configuration would compile everything twice.
    go = {} if IS_ROOT_MODULE else _GO_SETTINGS
    return settings | go | {EXTRA_TOOLCHAINS: without_our_toolchains(settings[EXTRA_TOOLCHAINS])}

to_our_go = transition(
    implementation = _to_our_go_impl,
    inputs = [EXTRA_TOOLCHAINS] + _GO_SETTINGS.keys(),
    outputs = [EXTRA_TOOLCHAINS] + _GO_SETTINGS.keys(),
)

def _command_impl(ctx):
    executable = ctx.actions.declare_file("{0}_/{0}".format(ctx.label.name))  # Where go_binary puts it.
    ctx.actions.symlink(output = executable, target_file = ctx.executable.binary, is_executable = True)
    runfiles = ctx.runfiles(ctx.files.data).merge_all([target[DefaultInfo].default_runfiles for target in ctx.attr.binary + ctx.attr.data])
    return [
        DefaultInfo(executable = executable, runfiles = runfiles),
        RunEnvironmentInfo(environment = {name: ctx.expand_location(value, ctx.attr.data) for name, value in ctx.attr.env.items()}),
    ]

_command = rule(
    implementation = _command_impl,
    attrs = {
        "binary": attr.label(executable = True, cfg = to_our_go),
        # Outside the transition, so that the system libraries are those that the user's modules link.
        "data": attr.label_list(allow_files = True),
        "env": attr.string_dict(),
    },
    executable = True,
)

def go_command(name, embed, **kwargs):
    """A `go_binary` that users start with `bazel run`.

    Args:
      name: the target's name.
      embed: as for `go_binary`.
      **kwargs: `data`, `env` and the attributes of any target.
    """
    if IS_ROOT_MODULE:
        go_binary(name = name, embed = embed, **kwargs)
    else:
        go_binary(name = name + ".binary", embed = embed, tags = ["manual"])
        _command(name = name, binary = name + ".binary", **kwargs)
