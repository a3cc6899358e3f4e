"""Every image format. No other list of them, or of their components, is written by hand."""

load("//components/image/bmp:defs.bzl", "BMP")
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
    JP2,
    BMP,
]

DECODED_FORMATS = [format for format in FORMATS if format.decoder]

CODECS = [codec for format in FORMATS for codec in codecs_of(format)]

HEADERS = [format.header for format in DECODED_FORMATS]
