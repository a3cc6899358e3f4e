"""The one declaration of an image format, from which the packages, wasmc, the demo and the generic tests derive."""

load(":image_component.bzl", "BMP_TYPE")

_KINDS = ["lossy", "lossless", "either", "opaque"]

def _component(folder, name, **fields):
    return struct(name = name, label = "//components/image/{}:{}".format(folder, name), **fields)

# What the growing components of the packages and wasmc are built for.
_LARGE_PIXELS = 100000000

def image_encoder(*, name, macro, kind, title, rank, go_package, asked_by = None, large_pixels = _LARGE_PIXELS, is_large = False):
    """Describes an encoder, whose target and adapter are in `components/image/bmp`.

    Args:
      name: the component's name.
      macro: what declares it, for any budget.
      kind: `"lossy"`, `"lossless"`, `"either"` for one with the uniform `lossless`, or `"opaque"` for a smaller
        form of the format's first encoder that drops alpha, and gives the same bytes for an opaque picture.
      title: its name in help and in the demo.
      rank: its place among all formats' encoders, where they are offered. The lowest comes first.
      go_package: its package in `codecs/modules`.
      asked_by: the option with which a conversion asks for it, unless it is the format's first encoder.
      large_pixels: its budget in the packages and wasmc, if 4 GiB cannot hold the usual one.
      is_large: whether its library takes minutes to compile. Only the long tests then build it untuned or natively.

    Returns:
      A value for `encoders` of `image_format`.
    """
    if kind not in _KINDS:
        fail("{}: `kind` is {}. Choose from {}.".format(name, repr(kind), _KINDS))
    return _component("bmp", name, macro = macro, kind = kind, title = title, rank = rank, go_package = go_package, asked_by = asked_by, large_pixels = large_pixels, is_large = is_large)

def image_filter(*, name, macro, go_package, samples):
    """Describes a component from BMP to BMP, in `components/image/bmp`. The arguments are those of `image_encoder` and `image_format`."""
    return _component("bmp", name, macro = macro, go_package = go_package, samples = samples, large_pixels = _LARGE_PIXELS)

def image_format(*, name, title, content_type, extensions, signatures, samples, decoder, decoder_name = None, encoders = [], large_pixels = _LARGE_PIXELS):
    """Describes a format, for `components/image/catalog.bzl`.

    Its folder, `components/image/NAME`, has the components `NAME-to-bmp-bgra32` and `NAME-header`.

    Args:
      name: its folder, its Go package and its entry point in npm.
      title: its name in messages.
      content_type: its MIME type.
      extensions: those of its files, in lower case. The first is for the files that we name.
      signatures: the ways that a file may start, in lower-case hex with `..` for any byte.
      samples: small valid files, for tests and fuzzers. Each is the `Label` of a stored file, or the name of one that the tests generate.
      decoder: the macro that declares its decoder, for any budget.
      decoder_name: the decoder's name, if it is not `NAME-to-bmp-bgra32`.
      encoders: each `image_encoder`. The first is the default.
      large_pixels: the decoder's budget in the packages and wasmc, if 4 GiB cannot hold the usual one.

    Returns:
      A struct of these, in which each component has its `name` and `label`.
    """
    if name not in extensions:
        fail("{}: `extensions` lacks the format's name, which `wasmc convert --to` looks for there.".format(name))
    if not signatures or not samples:
        fail("{}: give at least one of `signatures` and one of `samples`.".format(name))
    if [encoder for encoder in encoders[1:] if not encoder.asked_by]:
        fail("{}: give each encoder after the first an `asked_by`.".format(name))
    for signature in signatures:
        if not signature or len(signature) % 2 or signature.replace("..", "").strip("0123456789abcdef"):
            fail("{}: `signatures` has {}. Write pairs of lower-case hex digits, or `..`.".format(name, repr(signature)))
    return struct(
        name = name,
        title = title,
        content_type = content_type,
        extensions = extensions,
        signatures = signatures,
        samples = samples,
        decoder = _component(name, decoder_name or name + "-to-bmp-bgra32", macro = decoder, go_package = name + "decoder", large_pixels = large_pixels),
        header = _component(name, name + "-header", go_package = name + "header"),
        encoders = encoders,
    )

def codecs_of(format):
    """Returns a format's decoder and encoders."""
    return [format.decoder] + format.encoders

def writes(format):
    """Returns `"lossless"` if a format can be written with every pixel kept, `"lossy"` if only with loss, and else `""`."""
    kinds = [encoder.kind for encoder in format.encoders]
    return "lossless" if format.content_type == BMP_TYPE or "lossless" in kinds or "either" in kinds else "lossy" if kinds else ""

def sample_name(sample):
    """Returns the file name of one of `samples`."""
    return sample.name.rpartition("/")[2] if type(sample) == "Label" else sample

def formats_json(formats):
    """Returns the formats as internal/imageformat reads them."""
    return json.encode([
        {field: getattr(format, field) for field in ("name", "title", "content_type", "extensions", "signatures")} | {
            "decoder": format.decoder.name,
            "encoders": [{field: getattr(encoder, field) for field in ("name", "kind", "title", "rank")} for encoder in format.encoders],
            "header": format.header.name,
            "samples": [sample_name(sample) for sample in format.samples],
            "writes": writes(format),
        }
        for format in formats
    ])
