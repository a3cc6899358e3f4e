"""Every component with other attributes, such as `max_pixels`."""

load("//components/image:catalog.bzl", "CODECS")

def _is_slow(codec, suffix):
    return suffix == "reference" and getattr(codec, "is_large", False)

def budget_labels(suffix):
    """Returns the labels of what `budgets` declares under that name. It leaves out those that take minutes to build."""
    return ["//test/variants:{}.{}".format(codec.name, suffix) for codec in CODECS if not _is_slow(codec, suffix)]

def budgets(name, **kwargs):
    """Declares `COMPONENT.NAME` for each component."""
    for codec in CODECS:
        codec.macro(name = codec.name + "." + name, tags = ["manual"] if _is_slow(codec, name) else [], **kwargs)
