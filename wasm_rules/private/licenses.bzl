"""Gathers the licences of what a module links."""

load("@rules_license//rules:providers.bzl", "LicenseInfo")
load(":helper.bzl", "label_text", "run_helper")

OwnLicensesInfo = provider(
    doc = "The licences of a target's own sources.",
    fields = {"texts": "list of struct(name, file)", "tree": "Label of those sources"},
)

_LinkedLicensesInfo = provider(
    doc = "The licences of a target and its dependencies.",
    fields = {
        "libraries": "depset of struct(label, origin, licensed), for those that may be another project's",
        "texts": "depset of struct(name, file)",
    },
)

def _origin_of(label):
    """Returns the repository or the folder of third_party that has a file, or None for the user's own and for ours."""
    folders = (label.package + "/" + label.name).strip("/").split("/")
    if label.repo_name not in ("", Label(":licenses.bzl").repo_name):
        return "@" + label.repo_name
    if "third_party" in folders[:-1]:
        return "/".join(folders[:folders.index("third_party") + 2])
    return None

def _origins(target, ctx):
    if OwnLicensesInfo in target:
        tree = target[OwnLicensesInfo].tree
        return [_origin_of(tree) or str(tree)]
    files = [file for attribute in ("srcs", "hdrs") for file in getattr(ctx.rule.files, attribute, [])]
    return {_origin_of(file.owner): None for file in files if file.is_source}.keys()

def _linked_licenses_impl(target, ctx):
    own = list(target[OwnLicensesInfo].texts) if OwnLicensesInfo in target else []
    for attribute in ("applicable_licenses", "package_metadata"):
        for metadata in getattr(ctx.rule.attr, attribute, []):
            if LicenseInfo in metadata:
                info = metadata[LicenseInfo]
                own.append(struct(name = info.package_name or str(info.label), file = info.license_text))
    libraries = [struct(label = label_text(target.label), origin = origin, licensed = bool(own)) for origin in _origins(target, ctx) if origin]
    dependencies = getattr(ctx.rule.attr, "deps", []) + getattr(ctx.rule.attr, "implementation_deps", [])
    return [_LinkedLicensesInfo(
        libraries = depset(libraries, transitive = _gather(dependencies, "libraries")),
        texts = depset(own, transitive = _gather(dependencies, "texts")),
    )]

linked_licenses = aspect(
    implementation = _linked_licenses_impl,
    attr_aspects = ["deps", "implementation_deps"],
)

def _gather(targets, field):
    return [getattr(target[_LinkedLicensesInfo], field) for target in targets if _LinkedLicensesInfo in target]

def _unknown(ctx, targets):
    """One licence serves all the targets that share its sources' origin."""
    libraries = depset(transitive = _gather(targets, "libraries")).to_list()
    known = [library.origin for library in libraries if library.licensed] + ["@" + ctx.label.repo_name]
    return sorted({library.label: None for library in libraries if library.origin not in known})

def write_licenses(ctx, targets, output):
    """Writes the licences of targets that `linked_licenses` has visited, in order of name. It names each other project's library that has none.

    Args:
      ctx: the context of a rule that has `HELPER_ATTR`.
      targets: the dependencies.
      output: the file to write.
    """
    licenses = sorted(depset(transitive = _gather(targets, "texts")).to_list(), key = lambda license: license.name)
    run_helper(
        ctx,
        "licenses",
        {"texts": [{"name": license.name, "file": license.file.path} for license in licenses], "unknown": _unknown(ctx, targets), "output": output.path},
        mnemonic = "WasmLicenses",
        inputs = [license.file for license in licenses],
        outputs = [output],
    )
