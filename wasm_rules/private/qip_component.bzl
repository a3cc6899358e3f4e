"""A module with the ABI of a QIP Content component."""

load("@rules_cc//cc:cc_binary.bzl", "cc_binary")
load(":macros.bzl", "inner_attrs", "lists")
load(":qip_header.bzl", "qip_header")
load(":sizes.bzl", "size_text")
load(":wasm_module.bzl", "wasm_module")
load(":wasm_native.bzl", "wasm_native_binary")

_ARENA = Label("//wasm_rules/libs:arena")
_BUMP = Label("//wasm_rules/libs:bump")

_ARENA_EXPORTS = [
    "arena_allocation_count",
    "arena_failed_allocation",
    "arena_free_count",
    "arena_free_unmatched_count",
    "arena_largest_allocation",
    "arena_live_bytes",
    "arena_peak_bytes",
]

def _port_exports(side, content_type, utf8):
    exports = ["{}_{}_cap".format(side, "utf8" if utf8 else "bytes")]
    return exports + ([side + "_content_type_ptr", side + "_content_type_size"] if content_type else [])

def qip_component(
        name,
        srcs,
        output_capacity,
        input_capacity = None,
        input_type = None,
        output_type = None,
        input_utf8 = False,
        output_utf8 = False,
        scratch = None,
        uniforms = {},
        rejections = {},
        deps = [],
        libs = [],
        copts = [],
        defines = [],
        exports = [],
        growing = False,
        **kwargs):
    """Builds `NAME.wasm` as a [component](rules.md#qip_component): a module that turns one byte string into another.

    `NAME.oracle` is the same adapter built natively, for `wasm_test` to compare with. `NAME-native` is the
    module as a `wasm_native_binary`. Both are built only when named.

    Args:
      name: the target's name.
      srcs: the adapter: C that defines `qip_render`, as `wasm_rules/qip/qip.h` declares it.
      output_capacity: the longest output, as a size or a number of bytes.
      input_capacity: the longest input. Without it the component takes no input, and can only start a pipeline.
      input_type: the input's MIME type, if it has one.
      output_type: the output's MIME type, if it has one.
      input_utf8: whether the input is UTF-8 text.
      output_utf8: whether the output is UTF-8 text.
      scratch: the size of the output buffer, if the adapter needs more working room there than `output_capacity`.
      uniforms: the component's numeric settings, as a dict of name to a `qip_uniform`.
      rejections: the reasons for which it may refuse an input, as a dict of name to description. They are numbered in this order.
        A description may be a dict, whose `meaning` gives way in our hosts' messages to `at_start` for
        the offset 0, `at_end` for the input's length, and `within` for any other.
      deps: as for `wasm_module`.
      libs: as for `wasm_module`. With an allocator, each render starts with an empty heap.
      copts: as for `wasm_module`.
      defines: as for `wasm_module`.
      exports: more exports, beyond those that every component has.
      growing: whether its [memory follows the job](rules.md#a-growing-component), up to `memory`. Only our Go and JavaScript hosts run such a component.
      **kwargs: other attributes of `wasm_module`, except those that allow imports or let memory grow.
    """
    for attribute in ("imports", "import_memory", "max_memory"):
        if kwargs.get(attribute):
            fail("{}: a component imports nothing and has a fixed memory. Take out `{}`, or use wasm_module.".format(name, attribute))

    for uniform in uniforms.values():
        if not hasattr(uniform, "stored"):
            fail("{}: `uniforms` has {}. Make each with qip_uniform.range, .flag or .bits.".format(name, repr(uniform)))
    if type(libs) != "list":
        fail("{}: `libs` decides a component's exports, so it cannot be a select(). Write a plain list.".format(name))

    inner = inner_attrs(kwargs)
    has_arena, has_bump = lists(libs, _ARENA), lists(libs, _BUMP)
    if growing:
        if not (has_arena and input_capacity and kwargs.get("memory")):
            fail("{}: `growing` needs libs:arena, an `input_capacity`, and `memory` for the most that it may grow to.".format(name))
        kwargs["max_memory"] = kwargs.pop("memory")
    qip_header(
        name = name + ".abi",
        growing = growing,
        has_heap = has_arena or has_bump,
        input_capacity = size_text(input_capacity),
        output_capacity = size_text(output_capacity),
        scratch = size_text(scratch),
        input_type = input_type,
        output_type = output_type,
        input_utf8 = input_utf8,
        output_utf8 = output_utf8,
        uniforms = {key: json.encode(uniform) for key, uniform in uniforms.items()},
        rejections = {mode: json.encode(meaning) for mode, meaning in rejections.items()},
        **inner
    )

    exports = exports + ["render"] + _port_exports("output", output_type, output_utf8) + ["uniform_set_" + key for key in uniforms]
    exports += ["input_ptr"] + _port_exports("input", input_type, input_utf8) if input_capacity else []
    exports += ["failure_modes_per_input_offset"] if rejections else []
    exports += _ARENA_EXPORTS if has_arena else []

    deps = deps + [name + ".abi", Label("//wasm_rules/qip")]
    wasm_module(
        name = name,
        srcs = srcs + [Label("//wasm_rules/qip:abi.c")],
        deps = deps,
        libs = libs,
        copts = copts,
        defines = defines + (["QIP_HAS_ARENA"] if has_arena else []) + (["QIP_HAS_BUMP"] if has_bump else []),
        exports = exports,
        component = name + ".abi",
        **kwargs
    )
    if not growing:
        wasm_native_binary(name = name + "-native", module = name, **inner)
    for suffix, main in {".oracle": "oracle.c", ".fuzzer": "fuzzer.c"}.items():
        cc_binary(
            name = name + suffix,
            srcs = srcs + [Label("//wasm_rules/qip:" + main)],
            deps = deps,
            copts = copts,
            local_defines = defines,
            linkopts = ["-lm"] + (["-fsanitize=fuzzer"] if suffix == ".fuzzer" else []),
            **inner
        )
