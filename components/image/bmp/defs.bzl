"""The encoders. Each takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "BMP_SIZE", "image_component", "linear")
load("//wasm_rules:defs.bzl", "qip_uniform")
load("//wasm_rules:support.bzl", "KIB", "MIB")

_BACKGROUND = {"background_color_rgb": qip_uniform.bits(default = 0xffffff, count = 24)}

_WEBP = {
    "input": BMP_SIZE,
    "input_type": "image/bmp",
    "max_side": 16383,
    "output_type": "image/webp",
    "profile": Label("//components/image:webp_profile"),
    "scratch": linear(4),
}

_WEBP_LOSSY_UNIFORMS = {
    "low_memory": qip_uniform.flag(default = True),
    "method": qip_uniform.range(default = 4, min = 0, max = 6),
    "quality": qip_uniform.range(default = 95, min = 0, max = 100),
    "sharp_yuv": qip_uniform.flag(default = True),
}

def bmp_to_webp_lossy(name, **kwargs):
    """BMP to lossy WebP, with lossless alpha."""
    image_component(name = name, **(_WEBP | {
        "deps": [Label(":webp_encoder"), Label("//components/kernels/libwebp:lossy")],
        # Coding alpha takes up to 18.9 bytes a pixel, or 33.1 on noise without our kernels. The rest is for gaps between blocks.
        "heap": linear(19.5, 16 * MIB),
        "max_size": 260000,
        "output": linear(4, 256 * KIB),
        "srcs": [Label(":to_webp_lossy.c")],
        "uniforms": _WEBP_LOSSY_UNIFORMS,
        "untuned_heap": linear(34.7, 16 * MIB),
    } | kwargs))

def bmp_to_webp_lossy_opaque(name, **kwargs):
    """BMP to lossy WebP, blended over a background."""
    image_component(name = name, **(_WEBP | {
        "defines": ["WEBP_OPAQUE"],
        "deps": [Label(":webp_encoder"), Label("//components/kernels/libwebp:lossy_opaque")],
        # YUV and the modes take 1.6 bytes a pixel, and without `low_memory` the coded levels take up to 1.5 more.
        "heap": linear(3.5, 8 * MIB),
        "max_size": 144000,
        "output": linear(4, 256 * KIB),
        "srcs": [Label(":to_webp_lossy.c")],
        "uniforms": _WEBP_LOSSY_UNIFORMS | _BACKGROUND,
        "untuned_heap": linear(10.25, 8 * MIB),
    } | kwargs))

def bmp_to_webp_lossless(name, **kwargs):
    """BMP to lossless WebP, which keeps even the colours under zero alpha."""
    image_component(name = name, **(_WEBP | {
        "deps": [Label(":webp_encoder"), Label("//components/kernels/libwebp:lossless")],
        "heap": linear(54, 24 * MIB),
        "max_size": 170000,
        "output": linear(4.25, 256 * KIB),
        "srcs": [Label(":to_webp_lossless.c")],
        "uniforms": {"level": qip_uniform.range(default = 6, min = 0, max = 9)},
    } | kwargs))

def bmp_to_jpeg_lossy(name, **kwargs):
    """BMP to JPEG by MozJPEG, blended over a background."""
    image_component(name = name, **({
        "deps": [Label("//components/kernels/mozjpeg")],
        # The indices of an RLE image, and one strip of the widest image.
        "heap": linear(1, 7 * MIB),
        "input": BMP_SIZE,
        "input_type": "image/bmp",
        "max_side": 65500,
        "max_size": 97000,
        "output": linear(4, 256 * KIB),
        "output_type": "image/jpeg",
        "srcs": [Label(":to_jpeg.c")],
        "uniforms": _BACKGROUND | {
            "progressive": qip_uniform.flag(default = False),
            "quality": qip_uniform.range(default = 85, min = 1, max = 100),
            "subsample": qip_uniform.range(default = 2, min = 0, max = 2),
        },
        # Also two copies of three 16-bit coefficients a pixel.
        "untuned_heap": linear(13, 8 * MIB),
    } | kwargs))
