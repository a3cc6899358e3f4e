"""The format, and a macro for each of its codecs, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "DECODER", "image_component", "linear")
load("//components/sdk:image_format.bzl", "image_format")
load("//wasm_rules:support.bzl", "MIB")

def png_to_bmp(name, **kwargs):
    """PNG to BMP."""
    image_component(name = name, **(DECODER | {
        "deps": [Label(":survey"), Label("//third_party/libpng"), Label("//components/kernels/zlib")],
        # Two rows of up to 8 bytes a pixel, which may each be the whole image, and a profile.
        "heap": linear(16.25, 10 * MIB),
        "input_type": PNG.content_type,
        "max_size": 85000,
        "srcs": [Label(":to_bmp.c")],
    } | kwargs))

PNG = image_format(
    name = "png",
    title = "PNG",
    content_type = "image/png",
    extensions = ["png"],
    signatures = ["89504e470d0a1a0a"],
    samples = ["cutout.png", "interlaced.png"],
    decoder = png_to_bmp,
)
