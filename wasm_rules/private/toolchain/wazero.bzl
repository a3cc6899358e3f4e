"""The repository of wazero, and its version.

It stands for the one that Gazelle has selected, since a user's Go program can link only one.
Where the root module's Go is too old for Gazelle to fetch that, it is a copy for our own programs.
"""

load(":go_module.bzl", "download_go_module", "root_go_is_below")

_PATH = "github.com/tetratelabs/wazero"
_NEEDS = "go1.25"
_GAZELLES = Label("@gazelles_wazero//:BUILD.bazel")

_ALIAS = """alias(name = "{name}", actual = "{actual}", visibility = ["//visibility:public"])\n"""

_LIBRARY = """\
load("@rules_go//go:def.bzl", "go_library")

go_library(name = "{name}", srcs = {srcs}, importpath = "{path}", deps = {deps}, visibility = ["//visibility:public"])
"""

def _packages(root):
    """Returns the source files of each Go package, by its import path."""
    packages, level = {}, {_PATH: root}
    for _ in range(100):
        entries = [(path, entry) for path, folder in level.items() for entry in folder.readdir(watch = "no")]
        level = {path + "/" + entry.basename: entry for path, entry in entries if entry.is_dir and entry.basename != "testdata"}
        for path, entry in entries:
            if entry.basename.endswith((".go", ".s")) and not entry.basename.endswith("_test.go"):
                packages.setdefault(path, []).append(entry)
    return packages

def _folder(path):
    return path.removeprefix(_PATH).removeprefix("/")

def _write_package(ctx, path, template, **fields):
    ctx.file("./{}/BUILD.bazel".format(_folder(path)), template.format(name = path.rpartition("/")[2], path = path, **fields))

def _label(path):
    return "//{}:{}".format(_folder(path), path.rpartition("/")[2])

def _link_to_gazelles(ctx):
    for path in _packages(ctx.path(_GAZELLES).dirname):
        _write_package(ctx, path, _ALIAS, actual = Label("@gazelles_wazero" + _label(path)))

    # The root module may have raised it.
    return ctx.read(_GAZELLES).partition("pkg:golang/{}@".format(_PATH))[2].partition('"')[0]

def _copy(ctx):
    lines = [line.split(" ") for line in ctx.read(Label("//wasm_rules/private/go_deps:go.sum")).splitlines()]
    version, sum = [words[1:] for words in lines if words[0] == _PATH][0]
    download_go_module(ctx, ".", path = _PATH, version = version, sum = sum)
    packages = _packages(ctx.path("."))
    labels = {path: _label(path) for path in packages} | {"golang.org/x/sys/" + name: "@org_golang_x_sys//" + name for name in ("cpu", "unix", "windows")}
    for path, files in packages.items():
        quoted = [line.split('"')[1] for file in files for line in ctx.read(file, watch = "no").splitlines() if line.endswith('"') and line.count('"') == 2]
        deps = {labels[text]: None for text in quoted if text in labels and text != path}
        _write_package(ctx, path, _LIBRARY, srcs = sorted([file.basename for file in files]), deps = sorted(deps))
    return version

def _wazero_impl(ctx):
    version = _copy(ctx) if root_go_is_below(ctx, _NEEDS) else _link_to_gazelles(ctx)
    ctx.file("version.bzl", "WAZERO_VERSION = {}\n".format(repr(version)))

wazero = repository_rule(implementation = _wazero_impl)
