"""A test of some codecs' native twins."""

load("@rules_go//go:def.bzl", "go_test")
load("//test:components.bzl", "CATALOG_FILES", "NATIVE_ENCODERS")
load("//test/fixture:defs.bzl", "fixtures")

def twins_test(name, components, tags = []):
    """Compares each component's twin with the component.

    Args:
      name: the test's name.
      components: labels.
      tags: the test's tags.
    """
    fixtures(
        name = name + ".fixtures",
        files = CATALOG_FILES + NATIVE_ENCODERS + [component + "-native" for component in components],
        modules = components,
        tags = ["manual"],
    )
    go_test(
        name = name,
        srcs = ["codecs_test.go"],
        data = [name + ".fixtures"],
        env = {
            "COMPONENTS": " ".join([component.partition(":")[2] for component in components]),
            "RULES_WASM_C_SPEC": "$(rlocationpath {}.fixtures)".format(name),
        },
        tags = tags,
        deps = ["//host/qip", "//test/catalog", "//test/fixture", "//test/jp2", "//test/pictures"],
    )
