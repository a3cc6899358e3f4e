"""The format, and a macro for each of its codecs, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "DECODER", "DEFAULT_MAX_PIXELS", "image_component")
load("//components/sdk:image_format.bzl", "image_format")
load("//wasm_rules:defs.bzl", "qip_uniform")
load("//wasm_rules:support.bzl", "MIB")

def _input(pixels):
    return max(64 * MIB * pixels // DEFAULT_MAX_PIXELS, min(5 * pixels + MIB, 8 * MIB))

def _heap(pixels):
    strips = 4 * MIB + pixels // 3 * 2  # As in to_bmp.c.
    code_blocks = pixels * 7 // 4 + 4 * MIB

    # OpenJPEG's own records lie in the output buffer, and so does a copy of a tile that has several parts.
    return strips + code_blocks + max(0, _input(pixels) - 3 * pixels)

def _whole_planes_heap(pixels):
    planes = 16 * pixels  # Four 32-bit samples a pixel.
    code_blocks = pixels * 5 // 4 + 2 * MIB

    # OpenJPEG also holds one tile: its coded bytes, and unless it is the whole image, its samples.
    return planes + code_blocks + max(_input(pixels), 21 * min(pixels, 1024 * 1024), 16 * min(pixels, 2048 * 2048))

def jp2_to_bmp(name, **kwargs):
    """JPEG 2000, as JP2 or a raw codestream, to BMP."""
    image_component(name = name, **(DECODER | {
        "deps": [Label(":jp2")],
        "heap": _heap,
        "input": _input,
        "input_type": JP2.content_type,
        "max_size": 164400,
        "srcs": [Label(":to_bmp.c")],
        "uniforms": DECODER["uniforms"] | {"reduce": qip_uniform.range(default = 0, min = 0, max = 32)},
        "untuned_heap": _whole_planes_heap,
    } | kwargs))

JP2 = image_format(
    name = "jp2",
    title = "JPEG 2000",
    content_type = "image/jp2",
    extensions = ["jp2", "j2k", "j2c", "jpc", "jph", "jhc"],
    signatures = ["0000000c6a5020200d0a870a", "ff4fff51"],
    samples = ["tiled.jp2", "lossy.j2k", "tagged.jp2", Label(":scene.j2c")],
    decoder = jp2_to_bmp,
)
