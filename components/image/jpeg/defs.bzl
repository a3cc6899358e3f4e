"""The decoder, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "DECODER", "image_component", "linear")
load("//wasm_rules:support.bzl", "MIB")

def jpeg_to_bmp(name, **kwargs):
    """JPEG to BMP, turned upright."""
    image_component(name = name, **(DECODER | {
        "deps": [Label(":orientation"), Label(":survey"), Label("//components/kernels/libjpeg_turbo")],
        # A progressive image is held whole, as up to four 16-bit coefficients a pixel.
        "heap": linear(8.25, 16 * MIB),
        "input_type": "image/jpeg",
        "max_side": 65500,
        "max_size": 125000,
        "srcs": [Label(":to_bmp.c")],
    } | kwargs))
