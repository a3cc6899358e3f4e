"""A component that finds a picture's size, frames and alpha, and has none of the decoder's library."""

load("//wasm_rules:defs.bzl", "qip_component", "qip_uniform")
load("//wasm_rules:support.bzl", "KIB")
load("//wasm_rules:warnings.bzl", "STRICT_COPTS")

def header_component(name, format, srcs, deps = [], piece = 65 * KIB, max_size = 4 * KIB):
    """Declares the component that `header.h` describes.

    Args:
      name: the target's name, which is `FORMAT-header`.
      format: an `image_format`.
      srcs: the definition of `read_header`.
      deps: libraries beyond the SDK.
      piece: the most bytes that it may want at once. The default holds a segment with a 16-bit length, and its marker.
      max_size: its budget, which is small because a host compiles it before its first answer.
    """
    qip_component(
        name = name,
        srcs = srcs + [Label(":header.c")],
        deps = deps + [Label(":sdk")],
        libs = [Label("//wasm_rules/libs:c")],
        copts = STRICT_COPTS,
        input_type = format.content_type,
        input_capacity = piece,
        output_capacity = 40,
        uniforms = {key: qip_uniform.bits(default = 0, count = 32) for key in ("alpha", "frames", "height", "width")} | {
            "notes": qip_uniform.range(default = 0, min = 0, max = (1 << 63) - 1, type = "i64"),
        },
        rejections = {"malformed": "the header is damaged, or of another format"},
        max_size = max_size,
    )
