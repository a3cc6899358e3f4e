"""Builds a Go program that needs only the standard library, in one action.

Every module waits for the helper. As a `go_binary` it would wait for rules_go's
builder and all of the standard library, which take about nine times as long.
"""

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

go_tool = rule(
    implementation = _go_tool_impl,
    attrs = {"srcs": attr.label_list(allow_files = True, doc = "go.mod, and the files of this package and all that it imports.")},
    executable = True,
    toolchains = [_GO],
)

def go_tool_sources(name):
    """Offers a package's files to `go_tool`."""
    native.filegroup(name = name, srcs = native.glob(["*.go"], exclude = ["*_test.go"]), visibility = ["//tools/actions/helper:__pkg__"])
