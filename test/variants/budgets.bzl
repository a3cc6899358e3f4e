"""Every component with other attributes, such as `max_pixels`."""

load("//components/image:catalog.bzl", "CODECS")

def budget_labels(suffix):
    """Returns the labels of what `budgets` declares under that name."""
    return ["//test/variants:{}.{}".format(codec.name, suffix) for codec in CODECS]

def budgets(name, **kwargs):
    """Declares `COMPONENT.NAME` for each component."""
    for codec in CODECS:
        codec.macro(name = codec.name + "." + name, **kwargs)
