"""What the macros share."""

def inner_attrs(kwargs):
    """Returns the attributes for a target that a macro makes for its own use.

    Args:
      kwargs: the macro's other arguments.

    Returns:
      A dict. The target is built only when something needs it.
    """
    inherited = {key: kwargs[key] for key in ("testonly", "target_compatible_with", "visibility") if key in kwargs}
    return inherited | {"tags": ["manual"]}

# buildifier: disable=unnamed-macro
def lists(labels, wanted):
    """Whether a list has a label, however that is spelt. A `select()` hides its content from a macro."""
    return type(labels) == "list" and wanted in [native.package_relative_label(label) for label in labels]
