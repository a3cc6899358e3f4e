"""The format, and a macro for each of its codecs, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "BACKGROUND", "DECODER", "ENCODER", "image_component", "linear")
load("//components/sdk:image_format.bzl", "image_encoder", "image_format")
load("//wasm_rules:defs.bzl", "qip_uniform")
load("//wasm_rules:support.bzl", "KIB", "MIB")

def webp_to_bmp(name, **kwargs):
    """WebP to BMP. An animation is rejected, unless `frame` picks one."""
    image_component(name = name, **(DECODER | {
        "deps": [Label(":decoder")],
        # An animation that is resized or turned needs a canvas, and a lossless stream may have small tiles and many Huffman tables.
        "heap": linear(5.5, 16 * MIB),
        "input_type": WEBP.content_type,
        "max_side": 16384,
        "max_size": 107000,
        "profile": Label("//components/image:webp_profile"),
        "srcs": [Label(":to_bmp.c")],
        # Upstream also holds a lossless frame whole, or an alpha plane twice.
        "untuned_heap": linear(10.5, 16 * MIB),
    } | kwargs))

def _encoder():
    return ENCODER | {
        "max_side": 16383,
        "output_type": WEBP.content_type,
        "profile": Label("//components/image:webp_profile"),
        "scratch": linear(4),
    }

_LOSSY_UNIFORMS = {
    "low_memory": qip_uniform.flag(default = True),
    "method": qip_uniform.range(default = 4, min = 0, max = 6),
    "quality": qip_uniform.range(default = 95, min = 0, max = 100),
    "sharp_yuv": qip_uniform.flag(default = True),
}

def bmp_to_webp_lossy(name, **kwargs):
    """BMP to lossy WebP, with lossless alpha."""
    image_component(name = name, **(_encoder() | {
        "deps": [Label("//components/image/bmp:webp_encoder"), Label("//components/kernels/libwebp:lossy")],
        # Coding alpha takes up to 18.9 bytes a pixel, or 33.1 on noise without our kernels. The rest is for gaps between blocks.
        "heap": linear(19.5, 16 * MIB),
        "max_size": 260000,
        "srcs": [Label("//components/image/bmp:to_webp_lossy.c")],
        "uniforms": _LOSSY_UNIFORMS,
        "untuned_heap": linear(34.7, 16 * MIB),
    } | kwargs))

def bmp_to_webp_lossy_opaque(name, **kwargs):
    """BMP to lossy WebP, blended over a background."""
    image_component(name = name, **(_encoder() | {
        "defines": ["WEBP_OPAQUE"],
        "deps": [Label("//components/image/bmp:webp_encoder"), Label("//components/kernels/libwebp:lossy_opaque")],
        # YUV and the modes take 1.6 bytes a pixel, and without `low_memory` the coded levels take up to 1.5 more.
        "heap": linear(3.5, 8 * MIB),
        "max_size": 144000,
        "srcs": [Label("//components/image/bmp:to_webp_lossy.c")],
        "uniforms": _LOSSY_UNIFORMS | BACKGROUND,
        "untuned_heap": linear(10.25, 8 * MIB),
    } | kwargs))

def bmp_to_webp_lossless(name, **kwargs):
    """BMP to lossless WebP, which keeps even the colours under zero alpha."""
    image_component(name = name, **(_encoder() | {
        "deps": [Label("//components/image/bmp:webp_encoder"), Label("//components/kernels/libwebp:lossless")],
        "heap": linear(54, 24 * MIB),
        "max_size": 170000,
        "output": linear(4.25, 256 * KIB),
        "srcs": [Label("//components/image/bmp:to_webp_lossless.c")],
        "uniforms": {"level": qip_uniform.range(default = 6, min = 0, max = 9)},
    } | kwargs))

WEBP = image_format(
    name = "webp",
    title = "WebP",
    content_type = "image/webp",
    extensions = ["webp"],
    signatures = ["52494646........57454250"],
    samples = ["lossy.webp", "lossless.webp", "turned.webp"],
    decoder = webp_to_bmp,
    encoders = [
        image_encoder(
            name = "bmp-bgra32-to-webp-lossy",
            macro = bmp_to_webp_lossy,
            kind = "lossy",
            title = "WebP",
            rank = 1,
            go_package = "webplossy",
        ),
        image_encoder(
            name = "bmp-bgra32-to-webp-lossless",
            macro = bmp_to_webp_lossless,
            kind = "lossless",
            title = "WebP lossless",
            rank = 3,
            go_package = "webplossless",
            asked_by = "lossless",
            large_pixels = 68000000,
        ),
        image_encoder(
            name = "bmp-bgra32-to-webp-lossy-opaque",
            macro = bmp_to_webp_lossy_opaque,
            kind = "opaque",
            title = "WebP opaque",
            rank = 5,
            go_package = "webpopaque",
            asked_by = "background_color_rgb",
        ),
    ],
)
