"""A robustness test for each component of the catalog that has none with digests."""

load("//components/image:catalog.bzl", "FORMATS", "SRGB")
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
    components = [(SRGB, SRGB.samples, ["all"])]
    for format in FORMATS:
        components += [(format.decoder, format.samples, ["all"]), (format.header, format.samples, _HEADER_CHECKS)]
        components += [(encoder, BMP.samples, ["all"]) for encoder in format.encoders]
    for component, samples, checks in components:
        if component.label not in tested:
            wasm_test(
                name = component.name + "_test",
                size = "small" if checks == _HEADER_CHECKS else "medium",
                cases = [wasm_case(name = sample_name(sample), input = sample_label(sample), native = True) for sample in samples],
                checks = checks,
                module = component.label,
            )
