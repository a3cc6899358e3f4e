"""Resolves the patterns of `exports`, and reads the headers in `api`."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//wasm_rules/private/toolchain:toolchain.bzl", "TOOLCHAIN_TYPE")
load(":cc.bzl", "compiler_command", "configure")
load(":helper.bzl", "run_helper")
load(":link_inputs.bzl", "link_inputs")
load(":providers.bzl", "SystemLibraryInfo")

_ModelInfo = provider(doc = "The typed functions.", fields = {"file": "File: see internal/capi"})

def split_exports(exports):
    """Returns the names and the patterns. An `export_name` attribute can give any name, so a pattern has only what a C name has, and `*`."""
    plain = [entry for entry in exports if entry.removeprefix("-").replace("*", "a").replace("_", "a").isalnum()]
    patterns = [entry for entry in plain if "*" in entry or entry.startswith("-")] if any(["*" in entry for entry in plain]) else []
    return [entry for entry in exports if entry not in patterns], patterns

def api_model(ctx):
    """Returns the file that describes the typed functions of a module, or None."""
    return ctx.attr.api[0][_ModelInfo].file if ctx.attr.api and _ModelInfo in ctx.attr.api[0] else None

def _compile_glue(ctx, glue, context, flags):
    objects = cc_common.compile(
        name = ctx.label.name,
        actions = ctx.actions,
        srcs = [glue],
        compilation_contexts = [context],
        user_compile_flags = flags + ["-w"],
        **configure(ctx)
    )[1]
    return cc_common.create_linking_context_from_compilation_outputs(
        name = ctx.label.name,
        actions = ctx.actions,
        compilation_outputs = objects,
        alwayslink = True,
        disallow_dynamic_library = True,
        **configure(ctx)
    )[0]

def _api_impl(ctx):
    library, nm = ctx.attr.library[CcInfo], ctx.toolchains[TOOLCHAIN_TYPE].nm
    headers = [file.path for file in ctx.files.header_files] + ctx.attr.header_names
    package = paths.join(ctx.label.workspace_root, ctx.label.package) or "."

    # The headers are read as C of the default standard, whatever `srcs` are.
    flags = ["-D" + macro for macro in ctx.attr.defines] + ["-iquote" + package, "-iquote" + paths.join(ctx.bin_dir.path, package)]
    flags += [flag for text in ctx.attr.copts for flag in ctx.tokenize(ctx.expand_make_variables("copts", text, {})) if not flag.startswith("-std=")]
    compiler = compiler_command(ctx, library.compilation_context, flags)
    link = link_inputs([library])
    names, patterns = split_exports(ctx.attr.exports)
    exports, model, glue = [ctx.actions.declare_file(ctx.label.name + suffix) for suffix in (".exports", ".json", ".c")]
    run_helper(
        ctx,
        "api",
        {
            "compiler": compiler.arguments,
            "nm": nm.executable.path,
            "libraries": [file.path for file in link.whole + link.archives],
            "headers": headers,
            "hints": [{"key": key, "text": text} for key, text in ctx.attr.hints.items()],
            "exports": names,
            "patterns": patterns,
            "allocator": any([SystemLibraryInfo in library and library[SystemLibraryInfo].allocator for library in ctx.attr.libs]),
            "outputs": {"exports": exports.path, "model": model.path, "glue": glue.path},
        },
        mnemonic = "WasmApi",
        inputs = compiler.inputs + link.whole + link.archives + [nm.files],
        outputs = [model, exports, glue],
        env = compiler.environment,
        execution_requirements = compiler.requirements | nm.requirements,
        toolchain = TOOLCHAIN_TYPE,
        label = ctx.label.same_package_label(ctx.label.name.removesuffix(".api")),
    )
    exporting = cc_common.create_linker_input(owner = ctx.label, user_link_flags = ["-Wl,@" + exports.path], additional_inputs = depset([exports]))
    linking = [cc_common.create_linking_context(linker_inputs = depset([exporting]))]
    if headers:
        linking.append(_compile_glue(ctx, glue, library.compilation_context, flags))
    return [CcInfo(linking_context = cc_common.merge_linking_contexts(linking_contexts = linking))] + ([_ModelInfo(file = model)] if headers else [])

_api = rule(
    implementation = _api_impl,
    attrs = {
        "copts": attr.string_list(),
        "defines": attr.string_list(),
        "exports": attr.string_list(),
        "header_files": attr.label_list(allow_files = True),
        "header_names": attr.string_list(),
        "hints": attr.string_dict(),
        "library": attr.label(providers = [CcInfo]),
        "libs": attr.label_list(),
        "_helper": attr.label(default = Label("//tools/actions/bindgen:for_actions"), executable = True, cfg = "exec"),
    },
    fragments = ["cpp"],
    toolchains = use_cc_toolchain() + [TOOLCHAIN_TYPE],
)

# buildifier: disable=unnamed-macro
def split_headers(api):
    """Returns the entries of `api` that are labels, and those that only `#include` can find.

    Args:
      api: the module's.

    Returns:
      Two lists.
    """
    if type(api) != "list":
        fail("`api` must be a plain list, such as [\"lib.h\"].")
    files = [entry for entry in api if type(entry) != "string" or entry.startswith((":", "//", "@")) or native.glob([entry], allow_empty = True)]
    return files, [entry for entry in api if entry not in files]

def module_api(name, header_files, header_names, hints, exports, libs, copts, defines, inner):
    """Declares what a module with `api` or with patterns needs, and returns its label. For any other module it returns None.

    Args:
      name: the module's.
      header_files: the first result of `split_headers`.
      header_names: the second.
      hints: the module's `api_hints`.
      exports: the module's.
      libs: the module's.
      copts: the module's.
      defines: the module's.
      inner: the result of `inner_attrs`.

    Returns:
      A label or None.
    """
    if hints and not header_files and not header_names:
        fail("{}: `api_hints` is about the headers in `api`, which is empty. List them there.".format(name))

    # A select() hides its content from a macro.
    has_patterns = split_exports(exports)[1] if type(exports) == "list" else "*" in str(exports)
    if not header_files and not header_names and not has_patterns:
        return None
    _api(
        name = name + ".api",
        library = name + ".srcs",
        header_files = header_files,
        header_names = header_names,
        hints = hints,
        exports = exports,
        libs = libs,
        copts = copts,
        defines = defines,
        **inner
    )
    return name + ".api"
