"""Checks a component's declaration against the contract, and writes it as a C header."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":providers.bzl", "ComponentInfo")
load(":qip_uniform.bzl", "C_TYPES")
load(":sizes.bzl", "GIB", "parse_size", "round_up")

_LOWER = "abcdefghijklmnopqrstuvwxyz"
_DIGITS = "0123456789"
_MEANINGS = ["meaning", "at_start", "within", "at_end"]

def _made_of(text, characters):
    return text and not text.strip(characters)

def _check_key(key, attribute):
    if not _made_of(key, _LOWER + _DIGITS + "_") or key[0] not in _LOWER or len(key) > 63 or "__" in key or key.endswith("_"):
        fail("`{}` has the key \"{}\". Use 1 to 63 of a-z, 0-9 and _, starting with a letter, with no __ and no _ at the end.".format(attribute, key))

def _port(ctx, side):
    content_type = getattr(ctx.attr, side + "_type")
    parts = content_type.split("/")
    if content_type and (len(parts) != 2 or not all([_made_of(part, _LOWER + _DIGITS + "!#$&^_.+-") for part in parts])):
        fail("`{}_type` is \"{}\". Write one lowercase type/subtype, such as \"image/png\", or leave it out.".format(side, content_type))
    capacity = parse_size(getattr(ctx.attr, side + "_capacity"), side + "_capacity")
    return struct(capacity = capacity, content_type = content_type, utf8 = getattr(ctx.attr, side + "_utf8"))

def _port_macros(side, port):
    prefix = "#define QIP_" + side.upper()
    lines = [
        "{}_CAPACITY {}u".format(prefix, port.capacity),
        "{}_CAPACITY_GETTER {}_{}_cap".format(prefix, side, "utf8" if port.utf8 else "bytes"),
    ]
    if port.content_type:
        lines.append("{}_TYPE \"{}\"".format(prefix, port.content_type))
    return lines

def _mode(name, meaning):
    texts = meaning if type(meaning) == "dict" else {"meaning": meaning}
    if "meaning" not in texts or [key for key, text in texts.items() if key not in _MEANINGS or type(text) != "string"]:
        fail("`rejections` has {} for \"{}\". Give a text, or a dict of texts with \"meaning\" and any of {}.".format(repr(meaning), name, _MEANINGS[1:]))
    return struct(name = name, **texts)

def _qip_header_impl(ctx):
    input, output = _port(ctx, "input"), _port(ctx, "output")
    if not input.capacity and (input.content_type or input.utf8):
        fail("The input has a type but no size. Set `input_capacity`.")
    region = max(output.capacity, parse_size(ctx.attr.scratch, "scratch"))
    if input.capacity + region >= 2 * GIB:
        fail("The input and output need {} bytes, but must lie below 2GiB. Lower `input_capacity`, `output_capacity` or `scratch`.".format(input.capacity + region))

    uniforms = {key: json.decode(text) for key, text in sorted(ctx.attr.uniforms.items())}
    for attribute in ("uniforms", "rejections"):
        for key in getattr(ctx.attr, attribute):
            _check_key(key, attribute)

    lines = ["// Generated from the qip_component target. Include qip.h, not this file.", "#pragma once"]
    lines += _port_macros("output", output) + (_port_macros("input", input) if input.capacity else [])
    lines += [
        "#define QIP_OUTPUT_REGION {}u".format(region),
        "#define QIP_REJECTION_COUNT {}u".format(len(ctx.attr.rejections)),
        "enum {{ {} }};".format(", ".join(["QIP_OK"] + ["QIP_REJECT_" + name.upper() for name in ctx.attr.rejections])),
        " \\\n  ".join(["#define QIP_UNIFORMS(X)"] + [
            "X({}, {}, {}, {})".format(key, C_TYPES[uniform["type"]], uniform["default"], uniform["stored"])
            for key, uniform in uniforms.items()
        ]),
    ]

    buffers_size = 0
    if ctx.attr.growing:
        lines.append("#define QIP_GROWING")
    elif ctx.attr.has_heap and input.capacity:
        buffers_size = round_up(input.capacity, 16) + round_up(region, 16)
        lines += ["#define QIP_OUTPUT_OFFSET {}u".format(round_up(input.capacity, 16)), "#define QIP_BUFFERS_SIZE {}u".format(buffers_size)]
    header = ctx.actions.declare_file(ctx.label.name + ".include/qip_declaration.h")
    ctx.actions.write(header, "\n".join(lines) + "\n")

    return [
        CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset([header]), quote_includes = depset([header.dirname]))),
        ComponentInfo(declaration = struct(
            input = input if input.capacity else None,
            output = output,
            buffers_size = buffers_size,
            growing = ctx.attr.growing,
            uniforms = [
                struct(key = key, **{field: str(uniform[field]) for field in ("type", "kind", "default", "min", "max")})
                for key, uniform in uniforms.items()
            ],
            rejections = [_mode(name, json.decode(meaning)) for name, meaning in ctx.attr.rejections.items()],
        )),
    ]

qip_header = rule(
    implementation = _qip_header_impl,
    attrs = {
        "growing": attr.bool(),
        "has_heap": attr.bool(),
        "input_capacity": attr.string(),
        "input_type": attr.string(),
        "input_utf8": attr.bool(),
        "output_capacity": attr.string(mandatory = True),
        "output_type": attr.string(),
        "output_utf8": attr.bool(),
        "rejections": attr.string_dict(),
        "scratch": attr.string(),
        "uniforms": attr.string_dict(),
    },
)
