"""The macro of each component, by the component's name."""

load("//components/image/bmp:defs.bzl", "bmp_to_jpeg_lossy", "bmp_to_webp_lossless", "bmp_to_webp_lossy", "bmp_to_webp_lossy_opaque")
load("//components/image/jp2:defs.bzl", "jp2_to_bmp")
load("//components/image/jpeg:defs.bzl", "jpeg_to_bmp")
load("//components/image/png:defs.bzl", "png_to_bmp")
load("//components/image/webp:defs.bzl", "webp_to_bmp")

MACROS = {
    "bmp-bgra32-to-jpeg-lossy": bmp_to_jpeg_lossy,
    "bmp-bgra32-to-webp-lossless": bmp_to_webp_lossless,
    "bmp-bgra32-to-webp-lossy": bmp_to_webp_lossy,
    "bmp-bgra32-to-webp-lossy-opaque": bmp_to_webp_lossy_opaque,
    "jp2-to-bmp-bgra32": jp2_to_bmp,
    "jpeg-to-bmp-bgra32": jpeg_to_bmp,
    "png-to-bmp-bgra32": png_to_bmp,
    "webp-to-bmp-bgra32": webp_to_bmp,
}
