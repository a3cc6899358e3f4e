"""Every component with other attributes, such as `max_pixels`."""

load("//components/image:defs.bzl", "MACROS")

def budget_labels(suffix):
    """Returns the labels of what `budgets` declares under that name."""
    return ["//test/variants:{}.{}".format(name, suffix) for name in MACROS]

def budgets(name, **kwargs):
    """Declares `COMPONENT.NAME` for each component."""
    for component, macro in MACROS.items():
        macro(name = component + "." + name, **kwargs)
