"""The decoder, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "DECODER", "image_component", "linear")
load("//wasm_rules:support.bzl", "MIB")

def png_to_bmp(name, **kwargs):
    """PNG to BMP."""
    image_component(name = name, **(DECODER | {
        "deps": [Label(":survey"), Label("//third_party/libpng"), Label("//components/kernels/zlib")],
        # Two rows of up to 8 bytes a pixel, which may each be the whole image, and a profile.
        "heap": linear(16.25, 10 * MIB),
        "input_type": "image/png",
        "max_size": 64000,
        "srcs": [Label(":to_bmp.c")],
    } | kwargs))
