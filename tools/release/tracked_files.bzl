"""The files of this checkout, which no glob can list across packages."""

_BUILD = """\
package(default_visibility = ["//visibility:public"])

exports_files(["manifest.json"])

constraint_setting(name = "origin")

constraint_value(name = "a_git_checkout", constraint_setting = ":origin")

filegroup(name = "files", srcs = {files}, target_compatible_with = {needs})
"""

def _git(ctx, *arguments):
    result = ctx.execute(["git", "-C", ctx.workspace_root] + list(arguments))
    return "" if result.return_code else result.stdout

def _tracked_files_impl(ctx):
    index = _git(ctx, "rev-parse", "--path-format=absolute", "--git-path", "index").removesuffix("\n")
    ctx.watch(index or ctx.workspace_root.get_child(".git"))
    manifest = {}
    for line in _git(ctx, "ls-files", "--stage", "-z").split("\0")[:-1]:
        details, _, name = line.partition("\t")
        source = ctx.workspace_root.get_child(name)
        ctx.watch(source)
        if source.exists and name not in manifest:
            # The suffix keeps a BUILD file from starting a package. Bazel does not track run bits; git does.
            manifest[name] = {"file": "files/" + name + ".file", "executable": details.startswith("100755")}
            ctx.symlink(source, manifest[name]["file"])
    ctx.file("manifest.json", json.encode(manifest))
    ctx.file("BUILD.bazel", _BUILD.format(
        files = [entry["file"] for entry in manifest.values()],
        needs = [] if manifest else [":a_git_checkout"],
    ))

tracked_files = repository_rule(
    implementation = _tracked_files_impl,
    doc = "The files that git tracks, as they are on disk. Outside a git checkout, `//...` skips what needs them.",
)
