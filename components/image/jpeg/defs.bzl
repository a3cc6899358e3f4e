"""The format, and a macro for each of its codecs, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "BACKGROUND", "DECODER", "ENCODER", "image_component", "linear")
load("//components/sdk:image_format.bzl", "image_encoder", "image_format")
load("//wasm_rules:defs.bzl", "qip_uniform")
load("//wasm_rules:support.bzl", "MIB")

def jpeg_to_bmp(name, **kwargs):
    """JPEG to BMP, turned upright."""
    image_component(name = name, **(DECODER | {
        "deps": [Label(":reading"), Label("//components/kernels/libjpeg_turbo")],
        # Some images of several scans are held whole, as up to four 16-bit coefficients a pixel.
        "heap": linear(8.25, 16 * MIB),
        "input_type": JPEG.content_type,
        "max_side": 65500,
        "max_size": 119500,
        "srcs": [Label(":to_bmp.c")],
    } | kwargs))

def bmp_to_jpeg_lossy(name, **kwargs):
    """BMP to JPEG by MozJPEG, blended over a background."""
    image_component(name = name, **(ENCODER | {
        "deps": [Label("//components/kernels/mozjpeg")],
        # The indices of an RLE image, and one strip of the widest image.
        "heap": linear(1, 7 * MIB),
        "max_side": 65500,
        "max_size": 97000,
        "output_type": JPEG.content_type,
        "srcs": [Label("//components/image/bmp:to_jpeg.c")],
        "uniforms": BACKGROUND | {
            "progressive": qip_uniform.flag(default = False),
            "quality": qip_uniform.range(default = 85, min = 1, max = 100),
            "subsample": qip_uniform.range(default = 2, min = 0, max = 2),
        },
        # Also two copies of three 16-bit coefficients a pixel.
        "untuned_heap": linear(13, 8 * MIB),
    } | kwargs))

JPEG = image_format(
    name = "jpeg",
    title = "JPEG",
    content_type = "image/jpeg",
    extensions = ["jpg", "jpeg", "jpe", "jfif"],
    signatures = ["ffd8"],
    samples = ["baseline.jpg", "progressive.jpg", "arithmetic.jpg", "lossless.jpg"],
    decoder = jpeg_to_bmp,
    encoders = [
        image_encoder(
            name = "bmp-bgra32-to-jpeg-lossy",
            macro = bmp_to_jpeg_lossy,
            kind = "lossy",
            title = "JPEG",
            rank = 2,
            go_package = "jpegencoder",
        ),
    ],
)
