"""The rejection modes that the image components share, for their declarations and for C."""

load("@bazel_skylib//rules:write_file.bzl", "write_file")

# Modes are numbered in this order, so it is part of the components' ABI.
REJECTIONS = {
    "malformed": {
        "meaning": "the file is damaged, cut short, or of another format",
        "at_start": "the file is of another format",
        "within": "the file is damaged",
        "at_end": "the file is cut short",
    },
    "unsupported": "the file uses a part of its format that this component does not read",
    "too_many_pixels": "the image has more than {max_pixels} pixels, or than max_pixels allows",
    "side_too_long": "the image is more than {max_side} pixels wide or high",
    "out_of_memory": "the image needs more memory than the component has",
    "output_full": "the result does not fit the output capacity or the output format",
}

# What follows those in a decoder.
DECODER_REJECTIONS = {
    "animation": "the file is an animation, and no `frame` of it is picked",
    "no_such_frame": "the file has fewer frames than `frame` needs, which counts from 0",
    "hdr": "the picture is HDR (PQ or HLG), which 8 bits cannot show. Export it as SDR",
    "too_deep": "the picture has samples that 8 bits cannot hold, and may not be rounded",
}

def status_header(name):
    """Writes `NAME.h`, with the enum `image_status`."""
    write_file(
        name = name,
        out = name + ".h",
        content = ["// Generated from rejections.bzl.", "#pragma once", "typedef enum {", "  IMAGE_OK,"] +
                  ["  IMAGE_{},".format(mode.upper()) for mode in REJECTIONS | DECODER_REJECTIONS] +
                  ["} image_status;", ""],
    )
