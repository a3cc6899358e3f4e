"""Every image format. No other list of them, or of their components, is written by hand."""

load("//components/image/avif:defs.bzl", "AVIF")
load("//components/image/bmp:defs.bzl", "BMP", _SRGB = "SRGB")
load("//components/image/jp2:defs.bzl", "JP2")
load("//components/image/jpeg:defs.bzl", "JPEG")
load("//components/image/png:defs.bzl", "PNG")
load("//components/image/webp:defs.bzl", "WEBP")
load("//components/sdk:image_format.bzl", "codecs_of")

# In the order that messages name them.
FORMATS = [
    PNG,
    JPEG,
    WEBP,
    AVIF,
    JP2,
    BMP,
]

# Those that have a package of their own in Go and npm.
PACKAGED_FORMATS = [format for format in FORMATS if format != BMP]

SRGB = _SRGB

CODECS = [codec for format in FORMATS for codec in codecs_of(format)] + [SRGB]

HEADERS = [format.header for format in FORMATS]
