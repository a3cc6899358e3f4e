"""A module as native code: wasm2c, and then the host's C compiler."""

load("@rules_cc//cc:cc_binary.bzl", "cc_binary")
load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("//wasm_rules/native:flags.bzl", "OWN_COPTS", "TRANSLATION_COPTS")
load(":bindgen.bzl", "BINDGEN_ATTRS", "run_bindgen")
load(":helper.bzl", "label_text")
load(":macros.bzl", "inner_attrs")
load(":testing.bzl", "module_info")

_RUNTIME = Label("//wasm_rules/native:runtime")
_OUTPUTS = {"bindings": ".bindings.c", "header": ".h", "translation": ".wasm2c.c", "translation_header": ".wasm2c.h"}

def _native_sources_impl(ctx):
    component = module_info(ctx.attr.module).declaration.component
    if component and component.growing:
        fail("{} has `growing = True`, which native code cannot call. Give `module` a component without it.".format(label_text(ctx.attr.module.label)))
    outputs = {key: getattr(ctx.outputs, key) for key in _OUTPUTS}
    run_bindgen(
        ctx,
        "native",
        {
            "guard_pages": ctx.attr.guard_pages,
            "outputs": {key: file.path for key, file in outputs.items()},
            "prefix": ctx.attr.prefix,
            "program": ctx.attr.program,
            "wasi_header": ctx.file._wasi_header.path,
            "wasm2c": ctx.file._wasm2c.path,
        },
        mnemonic = "Wasm2C",
        inputs = [ctx.file._wasm2c, ctx.file._wasi_header] + ctx.files._libraries,
        outputs = outputs.values(),
    )

_native_sources = rule(
    implementation = _native_sources_impl,
    attrs = BINDGEN_ATTRS | {key: attr.output() for key in _OUTPUTS} | {
        "guard_pages": attr.bool(),
        "prefix": attr.string(),
        "program": attr.bool(),
        "_libraries": attr.label(default = Label("@wasm_c_wabt//:libraries"), cfg = "exec"),
        "_wasi_header": attr.label(default = Label("//wasm_rules/native:wasi/wasi.h"), allow_single_file = True),
        "_wasm2c": attr.label(default = Label("@wasm_c_wabt//:bin/wasm2c"), allow_single_file = True, cfg = "exec"),
    },
)

def _translate(name, kwargs, **attrs):
    """Declares the generated files, and `NAME.wasm2c`, which compiles wasm2c's. Returns the files by key."""
    files = {key: name + suffix for key, suffix in _OUTPUTS.items()}
    _native_sources(name = name + ".sources", **(attrs | files | inner_attrs(kwargs)))
    cc_library(
        name = name + ".wasm2c",
        srcs = [files["translation"]],
        hdrs = [files["translation_header"]],
        copts = TRANSLATION_COPTS,
        linkstatic = True,
        deps = [_RUNTIME],
        **inner_attrs(kwargs)
    )
    return struct(**files)

def wasm_native_library(name, module, prefix = None, guard_pages = True, names = False, **kwargs):
    """Builds a module as a `cc_library` for C and C++, with the header `NAME.h`.

    [Native code](native.md) describes the header.

    Args:
      name: the target's name.
      module: a `wasm_module` or `qip_component`.
      prefix: the start of each name in the header. It must differ from that of any other
        library in the program. By default `name`, with `_` for each `-`, `.` and `/`.
      guard_pages: whether guard pages and a SIGSEGV handler catch an access outside memory.
        With `False` each access is checked, which is slower, but needs no signal and less address space.
      names: whether to keep the name of each function that calls through a pointer, so that [a trap](errors.md#errors-at-run-time) there shows it.
      **kwargs: the attributes of any target, and `includes` to shorten the header's path.
    """
    prefix = prefix or name.replace("-", "_").replace(".", "_").replace("/", "_")
    files = _translate(name, kwargs, module = module, prefix = prefix, guard_pages = guard_pages, names = names)
    cc_library(
        name = name,
        srcs = [files.bindings],
        hdrs = [files.header],
        copts = OWN_COPTS,
        implementation_deps = [name + ".wasm2c", _RUNTIME],
        linkstatic = True,
        deps = [Label("//wasm_rules/native:api")],
        **kwargs
    )

def wasm_native_binary(name, module, guard_pages = True, names = False, **kwargs):
    """Builds a module as a program that needs only the C library.

    A component reads standard input, writes standard output and takes `-u KEY=VALUE`. A WASI command,
    or a module that exports `main`, runs as that program. Any other takes `EXPORT ARGUMENT...`.

    Args:
      name: the target's name.
      module: a `wasm_module` or `qip_component` that imports no function but WASI's.
      guard_pages: as for `wasm_native_library`.
      names: as for `wasm_native_library`.
      **kwargs: the attributes of any binary target.
    """
    files = _translate(name, kwargs, module = module, prefix = "module", guard_pages = guard_pages, names = names, program = True)
    cc_binary(
        name = name,
        srcs = [files.bindings, files.header],
        copts = OWN_COPTS,
        linkopts = ["-Wl,--gc-sections", "-Wl,--strip-all"],
        deps = [name + ".wasm2c", _RUNTIME, Label("//wasm_rules/native:api"), Label("//wasm_rules/native:program")],
        **kwargs
    )
