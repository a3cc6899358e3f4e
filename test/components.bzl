"""The image components, for the targets that take them all."""

load("//components/image:catalog.bzl", "CODECS", "FORMATS", "SRGB")

COMPONENTS = [codec.label for codec in CODECS]

GROWING = ["//codecs/modules:" + codec.name for codec in CODECS]

def sample_label(sample):
    """Finds one of a format's `samples`."""
    return sample if type(sample) == "Label" else Label("//test:" + sample)

SAMPLES = [sample for owner in FORMATS + [SRGB] for sample in owner.samples]

# What the Go package test/catalog needs in `files` of its fixtures.
CATALOG_FILES = [
    "//components/image:catalog",
    "//test:samples",
]

# Upstream's own programs that make those components' inputs.
NATIVE_ENCODERS = [
    "//test/jp2/tool:jp2_tool",
    "//third_party/libjpeg_turbo:cjpeg",
    "//third_party/libwebp:cwebp",
]
