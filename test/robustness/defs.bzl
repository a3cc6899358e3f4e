"""A robustness test for each component of the catalog that has none with digests."""

load("//components/image:catalog.bzl", "FORMATS")
load("//components/image/bmp:defs.bzl", "BMP")
load("//components/sdk:image_format.bzl", "sample_name")
load("//test:components.bzl", "sample_label")
load("//wasm_rules:defs.bzl", "wasm_case", "wasm_test")

# A header component answers a cut file by asking for more, and it allocates nothing.
_HEADER_CHECKS = ["damage", "reuse", "time_limit"]

# buildifier: disable=unnamed-macro
def tests_of_the_rest():
    """Declares `COMPONENT_test`, on the samples of its input format, unless the package has a test of it already."""
    tested = [target.get("module") for target in native.existing_rules().values()]
    for format in FORMATS:
        components = [(format.decoder, format, ["all"]), (format.header, format, _HEADER_CHECKS)]
        for component, input, checks in components + [(encoder, BMP, ["all"]) for encoder in format.encoders]:
            if component.label not in tested:
                wasm_test(
                    name = component.name + "_test",
                    size = "small" if component == format.header else "medium",
                    cases = [wasm_case(name = sample_name(sample), input = sample_label(sample), native = True) for sample in input.samples],
                    checks = checks,
                    module = component.label,
                )
