"""Compiles files of an upstream tree as a library."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":cc.bzl", "compiler_command", "configure")
load(":helper.bzl", "label_text")
load(":languages.bzl", "COMPILE_ACTIONS", "HEADER_SUFFIXES", "compile_action", "require_sources")
load(":licenses.bzl", "OwnLicensesInfo")
load(":patterns.bzl", "select_paths")

TreeLibraryInfo = provider(
    doc = "What the check of a selection needs.",
    fields = {
        "compilers": "dict of action name to the result of compiler_command, for any file of the tree",
        "selected": "list of the paths that are compiled",
        "tree": "dict of path to file",
    },
)

def _read_tree(ctx):
    """Returns the tree's folders, for its source files and its generated ones, and its files by path."""
    label = ctx.attr.tree.label
    package = paths.join(label.workspace_root, label.package, "")
    root = paths.join(package, ctx.attr.strip_prefix).rstrip("/")
    prefix = root + "/" if root else ""
    roots, tree = {root: None}, {}
    for file in ctx.files.tree:
        path = file.path if file.is_source else paths.relativize(file.path, file.root.path)
        if file.is_directory:
            fail("`tree` has the generated folder \"{}\", whose files no path can select. Generate each file by name.".format(path))
        if path.startswith(prefix):
            tree[path.removeprefix(prefix)] = file
            roots[paths.join(file.root.path, root)] = None
        elif compile_action(path) and not path.startswith(package):
            fail("`tree` has \"{}\", which no path can select, as it is outside \"{}\". Take it out, and build it as a cc_library.".format(path, package))
    if not tree:
        fail("`tree` has no source file under \"{}\". Correct `tree` or `strip_prefix`.".format(root))
    return roots.keys(), tree

def _one_file(target, attribute):
    files = target[DefaultInfo].files.to_list()
    if len(files) != 1:
        fail("`{}` has {}, which is {} files. Name one file.".format(attribute, label_text(target.label), len(files)))
    return files[0]

def _add_generated(ctx, tree):
    """Returns what `_read_tree` does, for one folder of links to both kinds of file. So each can include the other by a relative path."""
    linked = {}
    for path, file in (tree | {path: _one_file(target, "generated") for path, target in ctx.attr.generated.items()}).items():
        linked[path] = ctx.actions.declare_file("{}.tree/{}".format(ctx.label.name, path))
        ctx.actions.symlink(output = linked[path], target_file = file)
    return [paths.join(ctx.bin_dir.path, ctx.label.workspace_root, ctx.label.package, ctx.label.name + ".tree")], linked

def _select_small(ctx, tree, sources):
    # `srcs` is empty until the first update.
    if sources and not ctx.attr.srcs_vary:
        for pattern in ctx.attr.small:
            if not any([path in sources for path in select_paths(tree, [pattern], "small")]):
                fail("`small` has \"{}\", which is not in `srcs` and so is not compiled. Add it to `srcs`, or take it out of `small`.".format(pattern))
    return select_paths(tree, ctx.attr.small, "small")

def _tree_library_impl(ctx):
    roots, tree = _read_tree(ctx)
    licenses = [
        struct(name = name, file = select_paths(tree, [path], "license_files")[path])
        for name, path in ctx.attr.license_files.items()
    ] + [struct(name = name, file = _one_file(target, "license_files")) for name, target in ctx.attr.license_labels.items()]
    if ctx.attr.generated:
        roots, tree = _add_generated(ctx, tree)
    sources = select_paths(tree, ctx.attr.srcs, "srcs", ctx.attr.exclude)
    require_sources(sources, "srcs")
    if ctx.attr.hdrs:
        headers = select_paths(tree, ctx.attr.hdrs, "hdrs").values()
    else:
        headers = [file for file in tree.values() if file.extension in HEADER_SUFFIXES]
    small = _select_small(ctx, tree, sources)

    def folders(names):
        return [paths.normalize(paths.join(root, name)) for name in names for root in roots]

    own = cc_common.create_compilation_context(
        headers = depset(headers),
        system_includes = depset(folders(ctx.attr.includes)),
        defines = depset(ctx.attr.defines),
    )
    public = cc_common.merge_cc_infos(cc_infos = [CcInfo(compilation_context = own)] + [dep[CcInfo] for dep in ctx.attr.deps])
    private = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.implementation_deps] + [public])
    flags = ["-I" + folder for folder in folders(ctx.attr.private_includes)] + ["-D" + macro for macro in ctx.attr.local_defines] + ctx.attr.copts

    def compile(name, files, features):
        return cc_common.compile(
            name = name,
            actions = ctx.actions,
            srcs = files,
            compilation_contexts = [private.compilation_context],
            user_compile_flags = flags,
            **configure(ctx, features)
        )[1]

    objects = cc_common.merge_compilation_outputs(compilation_outputs = [
        compile(ctx.label.name, [file for path, file in sources.items() if path not in small], []),
        compile(ctx.label.name + ".small", [file for path, file in sources.items() if path in small], ["wasm_cold", "wasm_smallest"]),
    ])
    linking = private.linking_context
    if sources:
        linking, _ = cc_common.create_linking_context_from_compilation_outputs(
            name = ctx.label.name,
            actions = ctx.actions,
            compilation_outputs = objects,
            linking_contexts = [linking],
            disallow_dynamic_library = True,
            alwayslink = ctx.attr.alwayslink,
            **configure(ctx)
        )

    compilers = {action: compiler_command(ctx, private.compilation_context, flags, action) for action in COMPILE_ACTIONS}
    return [
        CcInfo(compilation_context = public.compilation_context, linking_context = linking),
        DefaultInfo(files = depset(objects.objects or objects.pic_objects)),
        OwnLicensesInfo(texts = licenses, tree = ctx.attr.tree.label),
        TreeLibraryInfo(compilers = compilers, selected = sources.keys(), tree = tree),
    ]

tree_library = rule(
    implementation = _tree_library_impl,
    attrs = {
        "alwayslink": attr.bool(),
        "copts": attr.string_list(),
        "defines": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "exclude": attr.string_list(),
        "generated": attr.string_keyed_label_dict(allow_files = True),
        "hdrs": attr.string_list(),
        "implementation_deps": attr.label_list(providers = [CcInfo]),
        "includes": attr.string_list(),
        "license_files": attr.string_dict(),
        "license_labels": attr.string_keyed_label_dict(allow_files = True),
        "local_defines": attr.string_list(),
        "private_includes": attr.string_list(),
        "small": attr.string_list(),
        "srcs": attr.string_list(),
        "srcs_vary": attr.bool(doc = "Whether `srcs` is a select(), so that `small` may name the files of another branch."),
        "strip_prefix": attr.string(),
        "tree": attr.label(mandatory = True),
    },
    fragments = ["cpp"],
    toolchains = use_cc_toolchain(),
)
