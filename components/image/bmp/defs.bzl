"""The format that passes between the codecs, and the encoders' macros, which their own formats define."""

load("//components/image/jpeg:defs.bzl", _bmp_to_jpeg_lossy = "bmp_to_jpeg_lossy")
load(
    "//components/image/webp:defs.bzl",
    _bmp_to_webp_lossless = "bmp_to_webp_lossless",
    _bmp_to_webp_lossy = "bmp_to_webp_lossy",
    _bmp_to_webp_lossy_opaque = "bmp_to_webp_lossy_opaque",
)
load("//components/sdk:image_component.bzl", "BMP_TYPE")
load("//components/sdk:image_format.bzl", "image_format")

bmp_to_jpeg_lossy = _bmp_to_jpeg_lossy
bmp_to_webp_lossless = _bmp_to_webp_lossless
bmp_to_webp_lossy = _bmp_to_webp_lossy
bmp_to_webp_lossy_opaque = _bmp_to_webp_lossy_opaque

BMP = image_format(
    name = "bmp",
    title = "BMP",
    content_type = BMP_TYPE,
    extensions = ["bmp", "dib"],
    # Text may start with BM too, but it has no header size below 256.
    signatures = ["424d" + ".." * 13 + "000000"],
    samples = ["cutout.bmp", "one-pixel.bmp", "runs.bmp"],
    decoder = None,
)
