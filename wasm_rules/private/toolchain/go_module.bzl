"""Downloads a Go module with the Go that Gazelle uses, which is the root module's.

Gazelle refuses a module that asks for a newer Go than that, even if a newer one is going to compile it.
"""

load("@go_host_compatible_sdk_label//:defs.bzl", "HOST_COMPATIBLE_SDK")

_SCRATCH = "go.tmp"

def _go(ctx, *arguments):
    root = ctx.path(HOST_COMPATIBLE_SDK.same_package_label("ROOT")).dirname
    return ctx.execute([root.get_child("bin/go")] + list(arguments), timeout = 3600, working_directory = _SCRATCH, environment = {
        "GOFLAGS": "-modcacherw",
        "GOMODCACHE": str(ctx.path(_SCRATCH + "/modules")),
        "GOROOT": str(root),
        "GOSUMDB": "off",  # The caller has the hash.
        "GOTOOLCHAIN": "local",
        "GOWORK": "off",
    })

def root_go_is_below(ctx, series):
    """Returns whether the root module's Go is older than a series.

    Args:
      ctx: a repository context.
      series: such as "go1.25".

    Returns:
      A bool.
    """
    tags = _go(ctx, "list", "-f", "{{context.ReleaseTags}}", "unsafe").stdout.strip("[]\n").split(" ")
    ctx.delete(_SCRATCH)
    return series not in tags

def download_go_module(ctx, output, *, path, version, sum):
    """Unpacks a Go module.

    Args:
      ctx: a repository context.
      output: a folder in the repository.
      path: the module's path.
      version: its version.
      sum: its hash, as in go.sum.
    """
    module = path + "@" + version
    ctx.file(_SCRATCH + "/go.mod", "module scratch\n")

    # A Go that is too old for the module fails, but only after it has downloaded and hashed the archive.
    result = _go(ctx, "mod", "download", "-json", module)
    report = json.decode(result.stdout, default = {})
    if "Sum" not in report:
        fail("Could not download {}. Check GOPROXY.\n{}".format(module, report.get("Error", result.stderr)))
    if report["Sum"] != sum:
        fail("{} has the hash {}, and not the pinned {}. Check GOPROXY.".format(module, report["Sum"], sum))
    ctx.extract(report["Zip"], output = output, stripPrefix = module, watch_archive = "no")
    ctx.delete(_SCRATCH)
