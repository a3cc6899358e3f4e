"""The format, and a macro for each of its codecs, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "DECODER", "ENCODER", "image_component", "linear")
load("//components/sdk:image_format.bzl", "image_encoder", "image_format")
load("//wasm_rules:defs.bzl", "qip_uniform")
load("//wasm_rules:support.bzl", "MIB")

# The libraries can reach threads, files and a clock, and never do.
_BOTH = {"libs": [Label("//wasm_rules/libs:no_host")], "max_side": 65536, "stack": "512KiB"}

# Lossless noise with alpha takes 5.7 bytes a pixel.
_FILE = linear(6, MIB)

def avif_to_bmp(name, **kwargs):
    """AVIF to BMP, cropped and turned upright."""
    image_component(name = name, **(DECODER | _BOTH | {
        "deps": [Label(":decoder")],
        "heap": linear(20, 192 * MIB),
        "input": _FILE,
        "input_type": AVIF.content_type,
        "max_size": 585400,
        "srcs": [Label(":to_bmp.c")],
    } | kwargs))

# A frame takes up to 120 bytes a pixel, and the margins of the longest take 280 MiB. A grid's frames come one
# at a time, and then libavif holds several copies of the file.
def _encoder_heap(pixels):
    return min(120 * pixels + 280 * MIB, max(780 * MIB, 31 * pixels))

def bmp_to_avif(name, **kwargs):
    """BMP to AVIF, lossy or lossless, with alpha."""
    image_component(name = name, **(ENCODER | _BOTH | {
        "deps": [Label("//components/colour"), Label("//components/kernels/libavif:encoder"), Label("//components/kernels/aom")],
        "heap": _encoder_heap,
        "max_size": 1742000,
        "output": _FILE,
        "output_type": AVIF.content_type,
        "srcs": [Label("//components/image/bmp:to_avif.c")],
        "uniforms": {
            "lossless": qip_uniform.flag(default = False),
            "quality": qip_uniform.range(default = 60, min = 0, max = 100),
            "speed": qip_uniform.range(default = 6, min = 0, max = 10),
            "subsample": qip_uniform.range(default = 0, min = 0, max = 2),
            "tiles": qip_uniform.flag(default = True),
            "tune_ssim": qip_uniform.flag(default = False),
        },
    } | kwargs))

# test/avif has their recipes.
_SAMPLES = ["cutout", "animated", "deep", "deepest", "grain", "gray", "grid", "layers", "lossless", "restored", "screen", "turned"]

_FTYP, _AVIF, _AVIS, _MIF1, _ANY = "........66747970", "61766966", "61766973", "6d696631", "........"

AVIF = image_format(
    name = "avif",
    title = "AVIF",
    content_type = "image/avif",
    extensions = ["avif", "avifs"],
    # HEIC's files may have the major brand mif1 too, so then one of the next two brands must be AVIF's.
    signatures = [_FTYP + _AVIF, _FTYP + _AVIS, _FTYP + _MIF1 + _ANY + _AVIF, _FTYP + _MIF1 + _ANY + _ANY + _AVIF],
    samples = [Label(":samples/{}.avif".format(name)) for name in _SAMPLES],
    decoder = avif_to_bmp,
    encoders = [
        image_encoder(
            name = "bmp-bgra32-to-avif",
            macro = bmp_to_avif,
            kind = "either",
            title = "AVIF",
            rank = 6,
            go_package = "avifencoder",
            is_large = True,
        ),
    ],
)
