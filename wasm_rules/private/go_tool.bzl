"""Builds a Go program that needs only the standard library, in one action.

As a `go_binary` for the execution platform, it would wait for rules_go's builder
and one more copy of the standard library, which take about nine times as long.
"""

load(":go_sdk.bzl", "to_our_go")

_GO = Label("@rules_go//go:toolchain")

# Go takes only absolute paths for these. Inlining and DWARF would cost more to compile than they save.
_BUILD = """\
export GOROOT="$PWD/$1" GOCACHE="$PWD/$2.cache"
"$GOROOT/bin/go" build -C "$3" -tags=go_tool -trimpath -buildvcs=false -gcflags='all=-l -dwarf=false' -ldflags='-s -w' -o "$PWD/$2" "./$4"
"""

def _go_tool_impl(ctx):
    go = ctx.toolchains[_GO]
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.run_shell(
        command = _BUILD,
        arguments = [go.sdk.root_file.dirname, executable.path, ctx.label.workspace_root or ".", ctx.label.package],
        env = {
            "CGO_ENABLED": "0",
            "GOARCH": go.default_goarch,
            "GODEBUG": "embedfollowsymlinks=1",  # A sandbox holds links.
            "GOENV": "off",
            "GOGC": "400",
            "GOOS": go.default_goos,
            "GOPATH": "/nonexistent",
            "GOPROXY": "off",
            "GOTOOLCHAIN": "local",
            "GOWORK": "off",
        },
        inputs = depset(ctx.files.srcs + [go.sdk.go], transitive = [go.sdk.srcs, go.sdk.headers, go.sdk.tools]),
        outputs = [executable],
        mnemonic = "GoTool",
        toolchain = _GO,
    )
    return [DefaultInfo(executable = executable)]

# `srcs` are all that the package needs of its repository, which has a go.mod at its top.
go_program = rule(
    implementation = _go_tool_impl,
    attrs = {"srcs": attr.label_list(allow_files = True)},
    cfg = to_our_go,
    executable = True,
    toolchains = [_GO],
)

def go_tool(name):
    """Builds this package's program. It is manual, or `//...` would build it for the target platform too."""
    go_program(name = name, srcs = [":tool_sources", "//:go.mod"], tags = ["manual"], visibility = ["//visibility:public"])

def go_tool_sources(name):
    """Offers `go_tool` a package's files and those of all that it imports. It comes after the package's `go_library`.

    Args:
      name: `tool_sources`, as in each of those packages.
    """
    imported = [dep for rule in native.existing_rules().values() if rule["kind"] == "go_library" for dep in rule["deps"]]
    own = native.glob(["*.go", "*.tmpl"], exclude = ["*_test.go"], allow_empty = True)
    native.filegroup(
        name = name,
        srcs = own + [native.package_relative_label(dep).same_package_label(name) for dep in imported],
        visibility = ["//:__subpackages__"],
    )
