"""The fuzzers that .ci/full runs."""

load("@bazel_skylib//rules:write_file.bzl", "write_file")
load("//components/image:catalog.bzl", "FORMATS", "SRGB")
load("//components/image/bmp:defs.bzl", "BMP")

def fuzzers(name):
    """Declares `NAME` to build them all, and `NAME.txt`, which has a line for each: its name, its program and its seeds' extensions.

    Args:
      name: the target's name.
    """
    small = "//test/variants:{}.1mp.fuzzer"
    rows = [(SRGB.name, small.format(SRGB.name), BMP)]
    for format in FORMATS:
        rows.append((format.decoder.name, small.format(format.decoder.name), format))
        rows.append((format.header.name, format.header.label + ".fuzzer", format))

        # An opaque encoder is a part of the one with alpha.
        rows += [(encoder.name, small.format(encoder.name), BMP) for encoder in format.encoders if encoder.kind != "opaque"]
    write_file(
        name = name + ".list",
        out = name + ".txt",
        content = [" ".join([component, label.removeprefix("//").replace(":", "/")] + format.extensions) for component, label, format in rows] + [""],
        tags = ["manual"],
    )
    native.filegroup(name = name, srcs = [name + ".txt"] + [label for _, label, _ in rows], tags = ["manual"])
