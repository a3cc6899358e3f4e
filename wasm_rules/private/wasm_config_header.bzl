"""Fills a CMake or Autoconf header template for the target platform."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":cc.bzl", "compiler_command")
load(":helper.bzl", "HELPER_ATTR", "run_helper")

def _probes(questions):
    """Parses each "a.h,b.h:name"."""
    parsed = {variable: text.rpartition(":") for variable, text in questions.items()}
    return {
        variable: {"name": name, "headers": [header.strip() for header in headers.split(",") if header]}
        for variable, (headers, _, name) in parsed.items()
    }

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
            "output": header.path,
        },
        mnemonic = "WasmConfigHeader",
        inputs = [ctx.file.template] + compiler.inputs,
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
        "format": attr.string(values = ["auto", "autoconf", "cmake"]),
        "have_headers": attr.string_dict(),
        "have_symbols": attr.string_dict(),
        "out": attr.string(mandatory = True),
        "sizes": attr.string_dict(),
        "template": attr.label(allow_single_file = True, mandatory = True),
        "values": attr.string_dict(),
    },
    fragments = ["cpp"],
    toolchains = use_cc_toolchain(),
)

def _encode(value):
    if value == None or (type(value) == "bool" and not value):
        return json.encode({"on": False})
    return json.encode({"on": True, "text": "1" if type(value) == "bool" else str(value)})

def wasm_config_header(name, template, out, values = {}, have_headers = {}, have_symbols = {}, sizes = {}, format = "auto", copts = [], deps = [], **kwargs):
    """Fills a CMake or Autoconf template. List the target in `deps` to include the header.

    `have_headers`, `have_symbols` and `sizes` are probes, which the compiler answers: for wasm32 in a
    module, and for your machine in a native build. A probe compiles and does not link, so a symbol counts if it
    is declared; state `False` for one that needs a host. A variable with no value is an error, and
    so is a value with no variable.

    Args:
      name: the target's name.
      template: the template file.
      out: the header's path, as `#include` names it.
      values: dict of variable to a string, a number, `True` (1) or `False` (undefined).
      have_headers: dict of variable to a header that may exist, such as `"unistd.h"`.
      have_symbols: dict of variable to a name that may be declared. Put any headers that it needs first: `"string.h:strlcpy"`.
      sizes: dict of variable to a type whose size it gets. Put any headers that it needs first: `"sys/types.h:off_t"`.
      format: `cmake` fills `#cmakedefine`, `#cmakedefine01`, `@VAR@` and `${VAR}`, and treats as false the values that CMake does.
        `autoconf` fills `#undef VAR` and `@VAR@`, and only `False` leaves a macro undefined.
        `auto` is `cmake` if the template has `cmakedefine` or `${`, and else `autoconf`.
      copts: compiler flags for the probes.
      deps: libraries whose headers and macros the probes see.
      **kwargs: the attributes of any target.
    """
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
        **kwargs
    )
