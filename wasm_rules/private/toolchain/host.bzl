"""What the settings' defaults depend on."""

load("@platforms//host:constraints.bzl", THIS_HOST = "HOST_CONSTRAINTS")
load(":pins.bzl", "HOST_CONSTRAINTS")

HAS_NATIVE_TOOLS = all([constraint in [Label(own) for own in THIS_HOST] for constraint in HOST_CONSTRAINTS])
