"""The format that passes between the codecs, and the encoders' macros, which their own formats define."""

load("//components/image/avif:defs.bzl", _bmp_to_avif = "bmp_to_avif")
load("//components/image/jpeg:defs.bzl", _bmp_to_jpeg_lossy = "bmp_to_jpeg_lossy")
load("//components/image/png:defs.bzl", _bmp_to_png = "bmp_to_png")
load(
    "//components/image/webp:defs.bzl",
    _bmp_to_webp_lossless = "bmp_to_webp_lossless",
    _bmp_to_webp_lossy = "bmp_to_webp_lossy",
    _bmp_to_webp_lossy_opaque = "bmp_to_webp_lossy_opaque",
)
load("//components/sdk:image_component.bzl", "BMP_TYPE", "DECODER", "image_component", "linear")
load("//components/sdk:image_format.bzl", "image_filter", "image_format")
load("//wasm_rules:support.bzl", "MIB")

bmp_to_avif = _bmp_to_avif
bmp_to_jpeg_lossy = _bmp_to_jpeg_lossy
bmp_to_png = _bmp_to_png
bmp_to_webp_lossless = _bmp_to_webp_lossless
bmp_to_webp_lossy = _bmp_to_webp_lossy
bmp_to_webp_lossy_opaque = _bmp_to_webp_lossy_opaque

def bmp_resize(name, **kwargs):
    """Any BMP to a decoder's, resized."""
    image_component(name = name, **(DECODER | {
        # The indices of an RLE image, and the resizer's rows.
        "heap": linear(1.25, 32 * MIB),
        "input_type": BMP_TYPE,
        "max_size": 30000,
        "srcs": [Label(":resize.c")],
    } | kwargs))

def bmp_to_srgb(name, **kwargs):
    """A BMP with a colour profile to one in sRGB."""
    image_component(name = name, **({
        "deps": [Label("//components/colour")],
        # The indices of an RLE image, and a large profile with its tables.
        "heap": linear(1, 32 * MIB),
        "input": DECODER["output"],
        "input_type": BMP_TYPE,
        "max_size": 42500,
        "more_rejections": DECODER["more_rejections"],
        "opt": "size",
        "output": DECODER["output"],
        "output_type": BMP_TYPE,
        "srcs": [Label(":to_srgb.c")],
        "uniforms": {"rgba": DECODER["uniforms"]["rgba"]},
    } | kwargs))

SRGB = image_filter(
    name = "bmp-bgra32-to-srgb",
    macro = bmp_to_srgb,
    go_package = "srgb",
    samples = ["colorants.bmp", "gray.bmp", "inks.bmp", "lookup.bmp"],
)

BMP = image_format(
    name = "bmp",
    title = "BMP",
    content_type = BMP_TYPE,
    extensions = ["bmp", "dib"],
    # Text may start with BM too, but it has no header size below 256.
    signatures = ["424d" + ".." * 13 + "000000"],
    samples = ["cutout.bmp", "one-pixel.bmp", "runs.bmp"],
    decoder = bmp_resize,
    decoder_name = "bmp-bgra32-resize",
)
