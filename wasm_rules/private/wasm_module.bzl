"""Compile, link, wasm-opt and policy check."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//wasm_rules/private/toolchain:profile_flags.bzl", "COLD_CUTOFF")
load("//wasm_rules/private/toolchain:toolchain.bzl", "TOOLCHAIN_TYPE")
load(":api.bzl", "api_model", "module_api", "split_headers")
load(":declaration.bzl", "DECLARATION_ATTRS", "declare")
load(":helper.bzl", "HELPER_ATTR", "paths", "run_helper")
load(":licenses.bzl", "linked_licenses", "write_licenses")
load(":link_inputs.bzl", "link_inputs")
load(":macros.bzl", "inner_attrs", "lists")
load(":providers.bzl", "SystemLibraryInfo", "WasmModuleInfo")
load(":run_script.bzl", "run_script")
load(":sizes.bzl", "KIB", "size_text")
load(":transitions.bzl", "CODE_ATTRS", "COUNTING", "to_wasm")
load(":wasm_opt.bzl", "WASM_OPT_FLAGS_ATTR", "optimize")

_WASI = Label("//wasm_rules/libs:wasi")

# tools/actions/updater finds the counts by these. It stands in for the runtime that clang names.
_COUNTING_FLAGS = ["-Wl,--allow-undefined"] + ["-Wl,--export=__{}___llvm_prf_{}".format(end, part) for end in ("start", "stop") for part in ("data", "names")]

def _own_link_flags(ctx):
    for flag in ctx.attr.linkopts:
        if not flag.startswith(("-Wl,", "-l", "-pthread")):
            fail("`linkopts` has \"{0}\". If that is a flag of wasm-ld, write \"-Wl,{0}\". Otherwise take it out.".format(flag))
    return ctx.attr.linkopts

def _build(ctx):
    """Declares the actions. Returns the default outputs, `WasmModuleInfo` and `OutputGroupInfo`."""
    declaration = declare(ctx)
    counting = COUNTING in ctx.features

    # Ours comes before any allocator that a prebuilt libc holds.
    libs = sorted(ctx.attr.libs, key = lambda library: not library[SystemLibraryInfo].allocator)
    if declaration.max_memory and libs and libs[0][SystemLibraryInfo].allocator:
        libs += ctx.attr._growable_heap

    linker = ctx.toolchains[TOOLCHAIN_TYPE].wasm_ld
    system = [getattr(library[SystemLibraryInfo], "beside_wasi" if declaration.wasi else "cc_info") for library in libs]
    link = link_inputs([dep[CcInfo] for dep in (ctx.attr.api or []) + ctx.attr.deps] + system)
    link_files = [linker.files] + link.whole + link.archives + link.others
    request = {
        "declaration": declaration,
        "linker": linker.executable.path,
        "whole": paths(link.whole),
        "archives": paths(link.archives),
        "system": paths(link_inputs(system).archives),
        "libs": [library.label.name for library in libs],
        "flags": link.flags + _own_link_flags(ctx) + (_COUNTING_FLAGS if counting else ["-Wl,-mllvm," + COLD_CUTOFF] if ctx.attr.profile else []),
        "exceptions": ctx.attr.exceptions,
        "size": ctx.attr.opt == "size",
    }

    wasm = ctx.outputs.wasm
    linked = wasm if declaration.debug else ctx.actions.declare_file(ctx.label.name + ".linked.wasm")
    run_helper(
        ctx,
        "link",
        request | {"output": linked.path},
        mnemonic = "WasmLink",
        inputs = link_files,
        outputs = [linked],
        execution_requirements = linker.requirements,
        toolchain = TOOLCHAIN_TYPE,
    )

    # This lets an added constant move into a load or store. The lowest KiB is the far
    # end of the stack, so the worst that can follow is a trap just before an overflow.
    flags = ["--low-memory-unused"] if declaration.stack >= 16 * KIB else []
    named = wasm if declaration.debug else optimize(ctx, module = linked, output = wasm, flags = flags)

    checks = [ctx.actions.declare_file(ctx.label.name + ".policy_checked")]
    run_helper(
        ctx,
        "check",
        {"declaration": declaration, "module": wasm.path, "output": checks[0].path},
        mnemonic = "WasmPolicy",
        inputs = [wasm],
        outputs = checks,
        toolchain = TOOLCHAIN_TYPE,
    )

    # Without LTO, the link itself sees the type of each call.
    if ctx.attr.lto and not declaration.debug:
        checks.append(ctx.actions.declare_file(ctx.label.name + ".signatures_checked"))
        run_helper(
            ctx,
            "signatures",
            request | {"output": checks[1].path},
            mnemonic = "WasmSignatures",
            inputs = link_files,
            outputs = checks[1:],
            execution_requirements = linker.requirements,
            toolchain = TOOLCHAIN_TYPE,
        )
    write_licenses(ctx, ctx.attr.deps + libs, ctx.outputs.licenses_file)

    nm = ctx.toolchains[TOOLCHAIN_TYPE].nm
    link_map = ctx.actions.declare_file(ctx.label.name + ".map.json")
    run_helper(
        ctx,
        "link-map",
        request | {"nm": nm.executable.path, "owners": link.owners, "output": link_map.path},
        mnemonic = "WasmLinkMap",
        inputs = link_files + [nm.files],
        outputs = [link_map],
        execution_requirements = linker.requirements,
        toolchain = TOOLCHAIN_TYPE,
    )

    return (
        [wasm, ctx.outputs.licenses_file],
        WasmModuleInfo(wasm = wasm, named = named, notices = ctx.outputs.licenses_file, api = api_model(ctx), declaration = declaration),
        OutputGroupInfo(_validation = depset([] if counting else checks), named = depset([named]), link_map = depset([link_map, named])),
    )

def _wasm_module_impl(ctx):
    outputs, module, groups = _build(ctx)
    return [DefaultInfo(files = depset(outputs)), module, groups]

def _wasm_runnable_impl(ctx):
    outputs, module, groups = _build(ctx)
    return [run_script(ctx, module, outputs), module, groups]

_ATTRS = CODE_ATTRS | DECLARATION_ATTRS | HELPER_ATTR | WASM_OPT_FLAGS_ATTR | {
    "deps": attr.label_list(cfg = to_wasm, providers = [CcInfo], aspects = [linked_licenses]),
    "libs": attr.label_list(cfg = to_wasm, aspects = [linked_licenses]),
    "licenses_file": attr.output(),
    "linkopts": attr.string_list(),
    "profile": attr.label(),
    "wasm": attr.output(),
    "_growable_heap": attr.label(cfg = to_wasm, default = Label("//wasm_rules/libs:growable_heap")),
}

_wasm_module = rule(implementation = _wasm_module_impl, attrs = _ATTRS, toolchains = [TOOLCHAIN_TYPE])

_wasm_runnable = rule(implementation = _wasm_runnable_impl, attrs = _ATTRS, toolchains = [TOOLCHAIN_TYPE], executable = True)

def wasm_module(
        name,
        srcs = [],
        deps = [],
        libs = [],
        copts = [],
        defines = [],
        exports = [],
        imports = [],
        memory = None,
        max_memory = None,
        import_memory = False,
        stack = "64KiB",
        simd = True,
        wasm_features = None,
        opt = "speed",
        lto = True,
        profile = None,
        reference = False,
        max_size = None,
        wasm_opt_flags = [],
        linkopts = [],
        exceptions = False,
        api = [],
        api_hints = {},
        **kwargs):
    """Builds `NAME.wasm`, and `NAME.licenses.txt` with the licences of all that it links.

    The build fails if the module breaks what the target declares. A size is a
    whole number with `B`, `KiB`, `MiB` or `GiB`, or a plain number of bytes.

    Args:
      name: the target's name.
      srcs: C or C++ sources, and private headers.
      deps: any `cc_library`, `wasm_sources` or `wasm_config_header`. They are built for `@platforms//cpu:wasm32`.
      libs: [system libraries](rules.md#system-libraries) from `@rules_wasm_c//wasm_rules/libs`.
      copts: compiler flags for `srcs`.
      defines: macros for `srcs`.
      exports: the module exports exactly these, and `memory`. An entry with `*` is a pattern for the functions of `srcs` and `deps`,
        and one that starts with `-` takes out what a pattern has matched. With `libs:wasi` and none
        listed, the module is a command: it exports `_start`, and `bazel run` runs it.
      imports: the module imports at most these, each as `MODULE.NAME`. C's default module is `env`.
      memory: initial memory, rounded up to 64 KiB. By default, what data and stack need.
        The heap is all that lies beyond those.
      max_memory: how far memory may grow. By default it cannot, and `memory.grow` is banned.
      import_memory: whether to import `env.memory` instead of defining it.
      stack: the size of the C stack. It lies at the start of memory, so overflow traps and leaves static data intact.
      simd: whether the module may use SIMD128.
      wasm_features: which features the module may use, out of `bulk-memory`, `mutable-globals`, `nontrapping-fptoint` and
        `sign-ext`. By default, all. With `[]` and `simd = False` it is a WebAssembly 1.0 module.
      opt: `"speed"` or `"size"`.
      lto: whether to optimize across the files of `srcs` and `deps` at link time.
      profile: a `wasm_profile` that guides the optimization of `srcs` and `deps`.
      reference: whether to build by the [reference recipe](tuning.md#the-reference-recipe), with nothing tuned.
      max_size: the largest size that the file may have. It is not checked in a debug or reference build, or if wasm-opt [is turned off](portable.md#what-differs).
      wasm_opt_flags: more flags for wasm-opt, after those that `opt` chooses.
      linkopts: flags for wasm-ld, each after `-Wl,`, as in `-Wl,--wrap=malloc`. `-lNAME` and `-pthread` are ignored, since `libs` names the libraries.
      exceptions: whether [C++ exceptions](rules.md#c-exceptions) work in `srcs`, `deps` and `libs:cxx`.
      api: the C headers that give the exports [their types](types.md). Each is a label, a file of this package, or a name by which
        `#include` finds a header of `deps`. A pattern in `exports` then matches only what they declare, and the default is `["*"]`.
      api_hints: what those headers [cannot say](types.md#hints), as a dict of function names to hints.
      **kwargs: the attributes of any target.
    """
    header_files, header_names = split_headers(api)
    exports = exports or (["*"] if api else [])
    cc_library(
        name = name + ".srcs",
        srcs = srcs,
        textual_hdrs = header_files,
        deps = deps + libs,
        copts = copts,
        local_defines = defines,
        alwayslink = True,
        linkstatic = True,
        **inner_attrs(kwargs)
    )
    (_wasm_runnable if "component" in kwargs or lists(libs, _WASI) and not exports else _wasm_module)(
        name = name,
        api = module_api(name, header_files, header_names, api_hints, exports, libs, copts, defines, inner_attrs(kwargs)),
        deps = [name + ".srcs"],
        libs = libs,
        exports = exports,
        imports = imports,
        memory = size_text(memory),
        max_memory = size_text(max_memory),
        import_memory = import_memory,
        stack = size_text(stack),
        simd = simd,
        wasm_features = wasm_features,
        opt = opt,
        lto = lto,
        exceptions = exceptions,
        profile = profile,
        reference = reference,
        max_size = size_text(max_size),
        wasm_opt_flags = wasm_opt_flags,
        linkopts = linkopts,
        wasm = name + ".wasm",
        licenses_file = name + ".licenses.txt",
        **kwargs
    )
