"""A pinned upstream source archive, as a tree for `wasm_sources`."""

load(":download.bzl", "download_through")

_BUILD = """\
_TREE = glob(["**"], exclude = ["BUILD.bazel", "REPO.bazel"])

exports_files(_TREE)

filegroup(name = "tree", srcs = _TREE, visibility = ["//visibility:public"])
"""

def _upstream_tree_impl(ctx):
    if not ctx.attr.sha256 and not ctx.attr.files:
        fail("Pin the sources with `sha256` or `files`.")

    # tools/bazel sets this on Debian. The sources are the same either way, so it is no input, and checkouts can share this repository.
    fetcher = ctx.os.environ.get("RULES_WASM_C_PACKAGE_FETCHER")
    if not (fetcher and ctx.attr.package and _extract_package(ctx, fetcher, ctx.attr.package)):
        ctx.download_and_extract(url = ctx.attr.urls, sha256 = ctx.attr.sha256, stripPrefix = ctx.attr.strip_prefix)
    if ctx.attr.files:
        _keep_pinned_files(ctx)
    for patch in ctx.attr.patches:
        ctx.patch(patch, strip = 1)
    _delete_build_files(ctx)
    ctx.file("BUILD.bazel", (ctx.read(ctx.attr.build_file) + "\n" if ctx.attr.build_file else "") + _BUILD)
    return ctx.repo_metadata(reproducible = True)

def _extract_package(ctx, fetcher, package):
    """Returns False if the package manager does not have the pinned file."""
    archive, messages = "package.tmp/" + package["file"], []

    def fetch():
        ctx.report_progress("Fetching {name} {version} from {source}".format(**package))
        messages.append(ctx.execute([fetcher, package["source"], package["name"], package["version"]], working_directory = "package.tmp/new", timeout = 3600).stderr)
        return ctx.path("package.tmp/new/" + package["file"])

    found = download_through(ctx, output = archive, sha256 = package.get("sha256", ctx.attr.sha256), fetch = fetch, allow_fail = True)
    if not found:
        print("{source} gave no {file} with the pinned sha256, so it comes from upstream.\n".format(**package) + "".join(messages))  # buildifier: disable=print
    elif "inner" in package:
        ctx.extract(archive, output = "package.tmp")
        archive = "package.tmp/" + package["inner"]
    if found:
        ctx.extract(archive, stripPrefix = package.get("strip_prefix", ctx.attr.strip_prefix))
    ctx.delete("package.tmp")
    return found

def _keep_pinned_files(ctx):
    for entry in ctx.path(".").readdir(watch = "no"):
        ctx.rename(entry, "unchecked.tmp/" + entry.basename)
    for path, sha256 in ctx.attr.files.items():
        download_through(ctx, output = path, sha256 = sha256, fetch = lambda: ctx.path("unchecked.tmp/" + path))
    ctx.delete("unchecked.tmp")

def _delete_build_files(ctx):
    """Upstream's own files for Bazel would hide folders from the tree."""
    for name in (".bazelignore", "REPO.bazel"):
        ctx.delete(name)
    level = [ctx.path(".")]
    for _ in range(100):
        entries = [entry for folder in level for entry in folder.readdir(watch = "no")]
        level = [entry for entry in entries if entry.is_dir]
        for entry in entries:
            if entry.basename in ("BUILD", "BUILD.bazel") and not entry.is_dir:
                ctx.delete(entry)

upstream_tree = repository_rule(
    implementation = _upstream_tree_impl,
    doc = "Fetches a source archive. `@NAME//:tree` holds its files, and each file is a target too.",
    attrs = {
        "build_file": attr.label(doc = "More targets for the repository, such as a `cc_library` with a `glob`."),
        "files": attr.string_dict(doc = "Dict of path to checksum, in place of `sha256`. Only these files are kept."),
        "package": attr.string_dict(
            doc = """A Debian or npm package with the same sources, which `tools/bazel` prefers on Debian. If that no longer has them, they come from `urls`.

Keys: `source` (`npm`, `debian` for its testing suite, or `debian/SUITE`), `name`, `version` and `file`; `sha256` and `strip_prefix`
if they differ from upstream's; `inner` if the sources are an archive within that file.""",
        ),
        "patches": attr.label_list(doc = "Patches, applied with `-p1`."),
        "sha256": attr.string(doc = "Checksum of the archive."),
        "strip_prefix": attr.string(doc = "The archive's top folder."),
        "urls": attr.string_list(mandatory = True, doc = "Where upstream publishes the archive."),
    },
)
