"""Obtains a pinned npm package."""

load(":download.bzl", "download_through", "run")

def download_npm_package(ctx, pin, output):
    """Writes a package's archive.

    Args:
      ctx: a repository context.
      pin: dict with the `package` as `NAME@VERSION`, the `file` that npm makes of it, and its `sha256`.
      output: path in the repository. Its folder is used for scratch files.
    """

    def fetch():
        ctx.report_progress("Fetching " + pin["package"])
        fetcher, folder = ctx.os.environ.get("RULES_WASM_C_PACKAGE_FETCHER"), output + ".new"
        name, _, version = pin["package"].rpartition("@")
        if not fetcher and not ctx.which("npm"):
            fail("{} comes through npm. Install Node.js, which has it.".format(pin["package"]))
        run(ctx, [fetcher, "npm", name, version] if fetcher else ["npm", "pack", "--ignore-scripts", pin["package"]], working_directory = folder)
        return ctx.path(folder + "/" + pin["file"])

    download_through(ctx, output = output, sha256 = pin["sha256"], fetch = fetch)
