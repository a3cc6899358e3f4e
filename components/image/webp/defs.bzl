"""The decoder, which takes `name`, `max_pixels` and the attributes of `qip_component`."""

load("//components/sdk:image_component.bzl", "DECODER", "image_component", "linear")
load("//wasm_rules:support.bzl", "MIB")

def webp_to_bmp(name, **kwargs):
    """WebP to BMP. An animation is rejected."""
    image_component(name = name, **(DECODER | {
        "deps": [Label("//components/kernels/libwebp:decoder")],
        # A lossless image, or the alpha plane of a lossy one, is decoded whole; and each may have many Huffman tables.
        "heap": linear(5.5, 16 * MIB),
        "input_type": "image/webp",
        "max_side": 16384,
        "max_size": 110368,
        "more_rejections": {"animation": "the file is an animation"},
        "profile": Label("//components/image:webp_profile"),
        "srcs": [Label(":to_bmp.c")],
    } | kwargs))
