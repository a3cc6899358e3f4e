"""Unpacks conda-forge packages, by name, build and checksum."""

load(":download.bzl", "download_through", "run")

_PLATFORM = "linux-64"
_SCRATCH = "conda.tmp"

def unpack_conda_packages(ctx, *, packages, output):
    """Unpacks packages into one folder.

    Nothing is installed: installing writes the folder's path into binaries,
    which would then differ from machine to machine and miss a remote cache.

    Args:
      ctx: a repository context.
      packages: dict of `NAME=VERSION=BUILD` to the sha256 of its `.conda` file.
      output: folder in the repository.
    """
    files = {}

    def fetcher(spec):
        def fetch():
            if not files:
                files.update(_download(ctx, packages.keys()))
            return files[spec]

        return fetch

    for index, (spec, sha256) in enumerate(packages.items()):
        if spec.count("=") != 2 or not sha256:
            fail("`packages` has \"{}\". Each needs the form NAME=VERSION=BUILD, and a sha256; `version` prints them.".format(spec))
        ctx.report_progress("Fetching {} ({} of {})".format(spec, index + 1, len(packages)))
        stem = spec.replace("=", "-")
        archive = "{}/{}.conda".format(_SCRATCH, stem)
        download_through(ctx, output = archive, sha256 = sha256, fetch = fetcher(spec))

        # A .conda file is a zip of two tar files.
        ctx.rename(archive, archive + ".zip")
        ctx.extract(archive + ".zip", output = _SCRATCH)
        ctx.extract("{}/info-{}.tar.zst".format(_SCRATCH, stem), output = _SCRATCH + "/" + stem)

        # Bazel refuses an empty archive, which a package that only names others has.
        if json.decode(ctx.read("{}/{}/info/paths.json".format(_SCRATCH, stem)))["paths"]:
            ctx.extract("{}/pkg-{}.tar.zst".format(_SCRATCH, stem), output = output)
    ctx.delete(_SCRATCH)

def solve_conda_packages(ctx, specs):
    """Returns the packages that some specs need, as `unpack_conda_packages` takes them.

    Args:
      ctx: a repository context.
      specs: list of `NAME=VERSION`.

    Returns:
      A dict, with the checksums that the channel publishes.
    """
    plan = json.decode(_create(ctx, ["--dry-run", "--json"] + specs))
    return {
        "{name}={version}={build}".format(**package): package["sha256"]
        for package in plan["actions"]["LINK"]
        if package["fn"].endswith(".conda")
    }

def _create(ctx, arguments, environment = {}):
    root = ctx.path(_SCRATCH + "/mamba")
    return run(
        ctx,
        [_micromamba(ctx), "create", "--yes", "--quiet", "--root-prefix", root, "--name", "unused", "--platform", _PLATFORM] +
        ["--override-channels", "--channel", "conda-forge"] + arguments,
        environment = environment | {
            "CONDA_PKGS_DIRS": str(root.get_child("pkgs")),
            "XDG_CACHE_HOME": str(root.get_child("cache")),
        },
    )

def _download(ctx, specs):
    """Returns the path of each package's file."""

    # Nothing is installed, so the solver need not find a glibc on this machine, and macOS has none.
    _create(ctx, ["--download-only", "--no-deps"] + specs, {"CONDA_OVERRIDE_GLIBC": "2.99"})
    return {spec: _find(ctx.path(_SCRATCH + "/mamba/pkgs"), spec.replace("=", "-") + ".conda") for spec in specs}

def _find(folder, name):
    # Some versions of micromamba file a package under the path of its URL.
    level = [folder]
    for _ in range(10):
        for candidate in level:
            if candidate.get_child(name).exists:
                return candidate.get_child(name)
        level = [
            child
            for parent in level
            for child in parent.readdir(watch = "no")
            if child.is_dir and not child.get_child("info").exists
        ]
    fail("micromamba did not download " + name)

def _micromamba(ctx):
    installed = ctx.which("micromamba")
    if installed:
        return installed
    if ctx.os.name != "linux" or ctx.os.arch != "amd64":
        fail("The system libraries' sources come through micromamba, which can be downloaded only for Linux x86-64. Put it on PATH; with Homebrew, run `brew install micromamba`.")
    pins = [line.split(" ") for line in ctx.read(Label(":micromamba.txt")).splitlines()]
    _, url, sha256 = [pin for pin in pins if pin[0] == _PLATFORM][0]
    ctx.download(url = ctx.os.environ.get("RULES_WASM_C_MICROMAMBA_URL", url), sha256 = sha256, output = _SCRATCH + "/micromamba", executable = True)
    return ctx.path(_SCRATCH + "/micromamba")
