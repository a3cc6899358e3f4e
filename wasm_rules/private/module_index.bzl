"""Lists every module under a folder, which no attribute can do with `//...`."""

ModuleIndexInfo = provider(doc = "The modules of a package and all below it.", fields = {"labels": "depset of Label"})

def _index_impl(ctx):
    own = [ctx.label.same_package_label(name) for name in ctx.attr.names]
    return [ModuleIndexInfo(labels = depset(own, transitive = [index[ModuleIndexInfo].labels for index in ctx.attr.below]))]

_index = rule(
    implementation = _index_impl,
    attrs = {"below": attr.label_list(providers = [ModuleIndexInfo]), "names": attr.string_list()},
)

# A finalizer runs after the rest of the BUILD file, wherever it is written.
def _finalize(name, visibility, below):
    names = [target["name"] for target in native.existing_rules().values() if target["kind"] in ("_wasm_module", "_wasm_runnable")]
    _index(name = name, visibility = visibility, names = names, below = below)

_finalizer = macro(implementation = _finalize, attrs = {"below": attr.label_list(configurable = False)}, finalizer = True)

def wasm_module_index(name):
    """Lists the modules of this package and all below it, for `covers` of `wasm_policy_test`.

    Each package below must have an index of the same name, or the build fails.

    Args:
      name: the target's name.
    """
    _finalizer(
        name = name,
        below = ["//{}:{}".format((native.package_name() + "/" + below).lstrip("/"), name) for below in native.subpackages(include = ["**"], allow_empty = True)],
        visibility = ["//visibility:public"],
    )
