"""Obtains a pinned file through a package manager, by way of Bazel's repository cache."""

def download_through(ctx, *, output, sha256, fetch, allow_fail = False):
    """Writes the file with a given checksum to `output`.

    Args:
      ctx: a repository context.
      output: path in the repository.
      sha256: the pin.
      fetch: function that gets the file and returns its path. Not called if Bazel has the file.
      allow_fail: whether a missing or different file is no error.

    Returns:
      Whether the file is there.
    """

    # With no URL, Bazel looks only in its cache.
    if ctx.download(url = [], output = output, sha256 = sha256, allow_fail = True).success:
        return True
    return ctx.download(url = _file_url(fetch()), output = output, sha256 = sha256, allow_fail = allow_fail).success

def run(ctx, arguments, **kwargs):
    """Runs a command and returns its output, or fails with its message.

    Args:
      ctx: a repository context.
      arguments: the command.
      **kwargs: passed to `ctx.execute`.

    Returns:
      Standard output.
    """
    result = ctx.execute(arguments, timeout = 3600, **kwargs)
    if result.return_code:
        fail("`{}` failed:\n{}{}".format(" ".join([str(a) for a in arguments]), result.stdout, result.stderr))
    return result.stdout

def _file_url(path):
    return "file://" + str(path).replace("%", "%25").replace(" ", "%20")
