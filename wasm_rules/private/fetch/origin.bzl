"""Where a part of the toolchain comes from: conda-forge packages, an archive or a folder."""

load(":conda.bzl", "unpack_conda_packages")

ARCHIVE_OR_FOLDER_ATTRS = {
    "path": attr.string(doc = "A folder on this machine, absolute or from the root of your module."),
    "sha256": attr.string(doc = "The checksum of the archive at `urls`."),
    "strip_prefix": attr.string(doc = "That archive's top folder."),
    "urls": attr.string_list(doc = "The addresses from which one archive can be fetched."),
}

ORIGIN_ATTRS = ARCHIVE_OR_FOLDER_ATTRS | {
    "packages": attr.string_dict(doc = "conda-forge packages: the sha256 of each, by `NAME=VERSION=BUILD`."),
    "version": attr.string(doc = "A version on conda-forge. The build then stops, and prints the `packages` to write in its place."),
}

_UNPACKED = "unpacked.tmp"

def check_origin(name, tag):
    """Fails unless a tag gives one pinned origin.

    Args:
      name: the tag's name.
      tag: it has `ARCHIVE_OR_FOLDER_ATTRS` or `ORIGIN_ATTRS`.
    """
    choices = [key for key in ("packages", "path", "urls", "version") if hasattr(tag, key)]
    if len([key for key in choices if getattr(tag, key)]) != 1:
        fail("wasm_c.{} needs exactly one of `{}`.".format(name, "`, `".join(choices)))
    if tag.urls and not tag.sha256:
        fail("wasm_c.{} has `urls`, so it needs the archive's `sha256`.".format(name))

def obtain(ctx):
    """Returns the top folder of what a repository's attributes describe.

    Args:
      ctx: the context of a repository rule that has `ARCHIVE_OR_FOLDER_ATTRS` or `ORIGIN_ATTRS`.

    Returns:
      A path. Pass it to `keep` last.
    """
    if ctx.attr.path:
        folder = ctx.workspace_root.get_child(ctx.attr.path)
        if not folder.is_dir:
            fail("`path` is \"{}\", which is no folder. Correct it in MODULE.bazel.".format(folder))
        return folder.realpath
    if ctx.attr.urls:
        ctx.download_and_extract(url = ctx.attr.urls, sha256 = ctx.attr.sha256, stripPrefix = ctx.attr.strip_prefix, output = _UNPACKED)
    else:
        unpack_conda_packages(ctx, packages = ctx.attr.packages, output = _UNPACKED)
    return ctx.path(_UNPACKED).realpath

def keep(ctx, entries):
    """Makes some files and folders of `obtain` the repository's content, and drops the rest.

    Args:
      ctx: as for `obtain`.
      entries: dict of a path in the repository to the path that it comes from.

    Returns:
      What the repository rule returns.
    """
    moved = {}
    for destination, source in {key: value.realpath for key, value in entries.items()}.items():
        if ctx.attr.path or source in moved:
            ctx.symlink(moved.get(source, source), destination)
        else:
            ctx.rename(source, destination)
            moved[source] = ctx.path(destination)
    ctx.delete(_UNPACKED)

    # A link holds a path of this machine, so other workspaces cannot share it.
    return ctx.repo_metadata(reproducible = len(moved) == len(entries))
