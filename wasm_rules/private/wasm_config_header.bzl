"""Fills a CMake, Meson or Autoconf header template for the target platform."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//wasm_rules/private/toolchain:toolchain.bzl", "TOOLCHAIN_TYPE")
load(":cc.bzl", "compiler_command")
load(":helper.bzl", "HELPER_ATTR", "paths", "run_helper")
load(":link_inputs.bzl", "link_inputs")
load(":providers.bzl", "SystemLibraryInfo")

_HOSTLESS = [Label("//wasm_rules/libs:arena"), Label("//wasm_rules/libs:c")]

def _probes(questions):
    """Parses each "a.h,b.h:name"."""
    parsed = {variable: text.rpartition(":") for variable, text in questions.items()}
    return {
        variable: {"name": name, "headers": [header.strip() for header in headers.split(",") if header]}
        for variable, (headers, _, name) in parsed.items()
    }

def _linking(ctx):
    """Returns the request's `link`, and its files. Only a module's probes are linked."""
    if not ctx.attr.libs:
        return {}, []
    linker = ctx.toolchains[TOOLCHAIN_TYPE].wasm_ld
    libs = [library[SystemLibraryInfo] for library in ctx.attr.libs]
    wasi = any([library.wasi for library in libs])
    link = link_inputs([dep[CcInfo] for dep in ctx.attr.deps] + [library.beside_wasi if wasi else library.cc_info for library in libs])
    files = link.whole + link.archives
    return {"linker": linker.executable.path, "libraries": paths(files), "wasi": wasi}, [linker.files] + files

def _wasm_config_header_impl(ctx):
    seen = {}
    for attribute in ("values", "have_headers", "have_symbols", "sizes"):
        for variable in getattr(ctx.attr, attribute):
            if variable in seen:
                fail("{} is in both `{}` and `{}`. Keep one.".format(variable, seen[variable], attribute))
            seen[variable] = attribute

    # A folder of its own, so that two targets can write headers of one name.
    header = ctx.actions.declare_file(ctx.label.name + ".include/" + ctx.attr.out)
    folder = header.path.removesuffix("/" + ctx.attr.out)
    dependencies = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps])
    compiler = compiler_command(ctx, dependencies.compilation_context, ctx.attr.copts)
    link, link_files = _linking(ctx)
    run_helper(
        ctx,
        "config-header",
        {
            "template": ctx.file.template.path,
            "format": ctx.attr.format,
            "values": {variable: json.decode(value) for variable, value in ctx.attr.values.items()},
            "headers": ctx.attr.have_headers,
            "symbols": _probes(ctx.attr.have_symbols),
            "sizes": _probes(ctx.attr.sizes),
            "compiler": compiler.arguments,
            "link": link,
            "output": header.path,
        },
        mnemonic = "WasmConfigHeader",
        inputs = [ctx.file.template] + compiler.inputs + link_files,
        outputs = [header],
        env = compiler.environment,
        execution_requirements = compiler.requirements,
        use_default_shell_env = True,
        toolchain = "@bazel_tools//tools/cpp:toolchain_type",
    )
    return [
        DefaultInfo(files = depset([header])),
        CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset([header]), includes = depset([folder]))),
    ]

_wasm_config_header = rule(
    implementation = _wasm_config_header_impl,
    attrs = HELPER_ATTR | {
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "format": attr.string(values = ["auto", "autoconf", "cmake", "meson", "variables"]),
        "have_headers": attr.string_dict(),
        "have_symbols": attr.string_dict(),
        "libs": attr.label_list(providers = [SystemLibraryInfo]),
        "out": attr.string(mandatory = True),
        "sizes": attr.string_dict(),
        "template": attr.label(allow_single_file = True, mandatory = True),
        "values": attr.string_dict(),
    },
    fragments = ["cpp"],
    toolchains = use_cc_toolchain() + [config_common.toolchain_type(TOOLCHAIN_TYPE, mandatory = False)],
)

def _encode(value):
    if value == None or (type(value) == "bool" and not value):
        return json.encode({"on": False})
    return json.encode({"on": True, "text": "1" if type(value) == "bool" else str(value)})

def wasm_config_header(name, template, out, values = {}, have_headers = {}, have_symbols = {}, sizes = {}, format = "auto", copts = [], deps = [], libs = [], **kwargs):
    """Fills a CMake, Meson or Autoconf template. List the target in `deps` to include the header.

    `have_headers`, `have_symbols` and `sizes` are probes, which the compiler answers: for wasm32 in a
    module, and for your machine in a native build. In a module, a function or variable counts only if it also
    links with no import, so one that needs a host is absent. A variable with no value is an error, and
    so is a value with no variable.

    Args:
      name: the target's name.
      template: the template file.
      out: the header's path, as `#include` names it.
      values: dict of variable to a string, a number, `True` (1) or `False` (undefined).
      have_headers: dict of variable to a header that may exist, such as `"unistd.h"`.
      have_symbols: dict of variable to a name that may exist. Put any headers that it needs first: `"string.h:strlcpy"`.
      sizes: dict of variable to a type whose size it gets. Put any headers that it needs first: `"sys/types.h:off_t"`.
      format: `cmake` fills `#cmakedefine`, `#cmakedefine01`, `@VAR@` and `${VAR}`, and treats as false the values that CMake does.
        `autoconf` fills `#undef VAR` and `@VAR@`, and only `False` leaves a macro undefined.
        `meson` does the same with `#mesondefine VAR`. `variables` fills only `@VAR@`, and leaves each `#undef` as it is.
        `auto` is `meson` if the template has `mesondefine`, `cmake` if it has `cmakedefine` or `${`, and else `autoconf`.
      copts: compiler flags for the probes.
      deps: libraries whose headers, macros and symbols the probes see.
      libs: system libraries that `have_symbols` links besides `libs:c` and `libs:arena`, such as `libs:wasi` for a module that has it.
      **kwargs: the attributes of any target.
    """

    # With no header, a name is a macro or a builtin, and need not wait for the system libraries.
    links = type(have_symbols) != "dict" or any([":" in probe for probe in have_symbols.values()])
    linked = {label: None for label in [native.package_relative_label(label) for label in libs] + _HOSTLESS}.keys()
    _wasm_config_header(
        name = name,
        template = template,
        out = out,
        values = {variable: _encode(value) for variable, value in values.items()},
        have_headers = have_headers,
        have_symbols = have_symbols,
        sizes = sizes,
        format = format,
        copts = copts,
        deps = deps,
        libs = select({Label("//wasm_rules/platforms:rules_wasm_c"): linked if links else [], "//conditions:default": []}),
        **kwargs
    )
