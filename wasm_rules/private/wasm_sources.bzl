"""A checked selection from an upstream tree."""

load("//wasm_rules/private/toolchain:toolchain.bzl", "TOOLCHAIN_TYPE")
load(":go_runner.bzl", "go_runner", "runfile", "runner_attr")
load(":helper.bzl", "HELPER_ATTR", "label_text", "run_helper")
load(":languages.bzl", "compile_action", "require_sources")
load(":macros.bzl", "inner_attrs")
load(":patterns.bzl", "select_paths")
load(":transitions.bzl", "CODE_ATTRS", "to_wasm")
load(":tree_library.bzl", "TreeLibraryInfo", "tree_library")

_OPT_FEATURES = {None: [], "size": ["wasm_smallest"], "speed": ["wasm_fast"]}

def _symbols_impl(ctx):
    selection = ctx.attr.selection[0]
    info = selection[TreeLibraryInfo]
    nm = ctx.toolchains[TOOLCHAIN_TYPE].nm
    candidates = select_paths(info.tree, ctx.attr.library, "library") | {path: info.tree[path] for path in info.selected}
    require_sources(candidates, "library")
    outputs = []
    for path, source in sorted(candidates.items()):
        output = ctx.actions.declare_file("{}.d/{}.json".format(ctx.label.name, path))
        bitcode = output.path + ".bc"
        compiler = info.compilers[compile_action(path)]
        run_helper(
            ctx,
            "symbols",
            {
                "path": path,
                # Unoptimized, so that the selection links in a debug build too.
                "compile": compiler.arguments + ["-O0", "-UNDEBUG", "-w", "-c", source.path, "-o", bitcode],
                "object": bitcode,
                "nm": nm.executable.path,
                "output": output.path,
            },
            mnemonic = "WasmSymbols",
            inputs = [source, nm.files] + compiler.inputs,
            outputs = [output],
            execution_requirements = nm.requirements,
            toolchain = TOOLCHAIN_TYPE,
        )
        outputs.append(output)

    spec = {
        "label": label_text(selection.label),
        "roots": ctx.attr.roots,
        "selected": info.selected,
        "symbols": [runfile(ctx, file) for file in outputs],
    }
    return [DefaultInfo(files = depset(outputs)), _SymbolsInfo(spec = spec)]

_SymbolsInfo = provider(doc = "The symbols of each file of a library.", fields = {"spec": "dict for tools/actions/sources"})

_symbols = rule(
    implementation = _symbols_impl,
    attrs = CODE_ATTRS | HELPER_ATTR | {
        "library": attr.string_list(),
        "libs": attr.label_list(cfg = to_wasm, doc = "For the transition, as a module's: libs:cxx brings the C++ headers."),
        "roots": attr.string_list(allow_empty = False),
        "selection": attr.label(cfg = to_wasm),
    },
    toolchains = [TOOLCHAIN_TYPE],
)

def _follow_impl(ctx):
    return go_runner(ctx, ctx.attr.symbols[_SymbolsInfo].spec, files = ctx.files.symbols)

_wasm_sources_test = rule(implementation = _follow_impl, attrs = runner_attr("//tools/actions/sources") | {"symbols": attr.label()}, test = True)
_wasm_sources_update = rule(implementation = _follow_impl, attrs = runner_attr("//tools/actions/updater") | {"symbols": attr.label()}, executable = True)

def wasm_sources(
        name,
        tree,
        roots = None,
        srcs = [],
        library = ["**/*.c"],
        strip_prefix = "",
        hdrs = [],
        includes = [],
        private_includes = [],
        defines = [],
        local_defines = [],
        copts = [],
        opt = None,
        small = [],
        deps = [],
        implementation_deps = [],
        license_files = {},
        generated = {},
        exceptions = False,
        alwayslink = False,
        **kwargs):
    """Compiles only the files that you need from another project's sources. List the target in `deps` like a `cc_library`.

    The test `NAME.check` follows symbols from `roots`, and names each missing
    and each needless file. `bazel run NAME.update` rewrites `srcs`. Paths may hold `*` and `**`.

    Args:
      name: the target's name.
      tree: a `filegroup` of upstream's files: `@REPO//:tree` of `upstream_tree`, or your own.
      roots: the functions and variables that your code uses. If you leave this out, `srcs` is taken as it is, and there is no check.
      srcs: the files to compile, by path in the tree: C (`.c`), C++ (`.cc`, `.cpp`, `.cxx`, `.c++`, `.C`)
        or WebAssembly assembly (`.s`, `.S`, `.asm`). Any other is an error.
      library: patterns for the sources of upstream's own library, from which `srcs` is chosen.
      strip_prefix: the folder, within the package of `tree`, from which all paths start.
      hdrs: the files that may be included. By default, all `.h`, `.inc`, `.hh`, `.hpp`, `.hxx`, `.inl`, `.ipp` and `.tcc`.
      includes: include folders, for these files and for targets that depend on them.
      private_includes: include folders for these files only.
      defines: macros, for these files and for targets that depend on them.
      local_defines: macros for these files only.
      copts: compiler flags. Each string is one argument, and is passed as it is.
      opt: `"speed"` or `"size"`. By default, the module's.
      small: files of `srcs` that seldom run, and are to be compiled for size.
      deps: as in `cc_library`.
      implementation_deps: as in `cc_library`.
      license_files: dict of a title, such as `"zlib 1.3"`, to the path of that licence in the tree, or to a file of your own as `":FILE"`.
      generated: dict of a path to the file or `wasm_config_header` that joins the tree there, for what upstream's build would make.
      exceptions: whether the check compiles C++ with exceptions. The module's own `exceptions` decides how it is built.
      alwayslink: as in `cc_library`. Files that only register themselves from a constructor need it.
      **kwargs: the attributes of any target.
    """
    inner = inner_attrs(kwargs)
    if opt not in _OPT_FEATURES:
        fail("{}: `opt` is {}. Write \"speed\" or \"size\".".format(name, repr(opt)))
    kwargs["features"] = kwargs.get("features", []) + _OPT_FEATURES[opt]

    # Only what depends on the library decides its platform; `//...` does not build it for the host.
    tags = kwargs.pop("tags", [])
    own_licenses = {title: path for title, path in license_files.items() if path.startswith(":")} if type(license_files) == "dict" else {}
    tree_library(
        name = name,
        tree = tree,
        srcs = srcs,
        strip_prefix = strip_prefix,
        hdrs = hdrs,
        includes = includes,
        private_includes = private_includes,
        defines = defines,
        local_defines = local_defines,
        copts = copts,
        srcs_vary = type(srcs) != "list",
        small = small,
        deps = deps,
        implementation_deps = implementation_deps,
        license_files = {title: path for title, path in license_files.items() if title not in own_licenses} if own_licenses else license_files,
        license_labels = own_licenses,
        generated = generated,
        alwayslink = alwayslink,
        tags = ["manual"],
        **kwargs
    )
    if roots == None:
        return
    only_c = all([pattern.endswith(".c") for patterns in (srcs, library) if type(patterns) == "list" for pattern in patterns])
    libs = [] if only_c else [Label("//wasm_rules/libs:cxx")]
    _symbols(name = name + ".symbols", selection = name, library = library, libs = libs, roots = roots, exceptions = exceptions, **inner)
    _wasm_sources_test(name = name + ".check", symbols = name + ".symbols", size = "small", tags = tags)
    _wasm_sources_update(name = name + ".update", symbols = name + ".symbols", **inner)
