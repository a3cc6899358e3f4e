"""The format, and a macro for each of its codecs, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "DECODER", "ENCODER", "image_component", "linear")
load("//components/sdk:image_format.bzl", "image_encoder", "image_format")
load("//wasm_rules:defs.bzl", "qip_uniform")
load("//wasm_rules:support.bzl", "KIB", "MIB")

def png_to_bmp(name, **kwargs):
    """PNG to BMP."""
    image_component(name = name, **(DECODER | {
        "deps": [Label(":reader")],
        # A batch of rows, inflated and unfiltered, at up to 8 bytes a pixel. It may be the whole image. And a profile.
        "heap": linear(16.25, 10 * MIB),
        "input_type": PNG.content_type,
        "max_size": 51200,
        "srcs": [Label(":to_bmp.c")],
        # libpng has two rows of its own.
        "untuned_heap": linear(24.25, 10 * MIB),
    } | kwargs))

def bmp_to_png(name, **kwargs):
    """BMP to PNG, which keeps even the colours under zero alpha."""
    image_component(name = name, **(ENCODER | {
        "deps": [Label("//components/image/bmp/png")],
        # Four rows, which may each be the whole image, the indices of an RLE image, and the compressor.
        "heap": linear(17, 6 * MIB),
        "max_size": 42000,
        # Each row has one byte more, and may be one pixel wide.
        "output": linear(5, 256 * KIB),
        "output_type": PNG.content_type,
        "srcs": [Label("//components/image/bmp:to_png.c")],
        "uniforms": {"level": qip_uniform.range(default = 3, min = 0, max = 9)},
    } | kwargs))

PNG = image_format(
    name = "png",
    title = "PNG",
    content_type = "image/png",
    extensions = ["png"],
    signatures = ["89504e470d0a1a0a"],
    samples = ["cutout.png", "interlaced.png", "animated.png"],
    decoder = png_to_bmp,
    encoders = [
        image_encoder(
            name = "bmp-bgra32-to-png",
            macro = bmp_to_png,
            kind = "lossless",
            title = "PNG",
            rank = 4,
            go_package = "pngencoder",
        ),
    ],
)
