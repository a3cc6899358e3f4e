"""The catalog as a script of the demo."""

load("@bazel_skylib//rules:write_file.bzl", "write_file")
load("//codecs/js:defs.bzl", "encode_function")

def formats_script(name, formats):
    """Writes `NAME.js`, which exports `FORMATS`, and `ENCODERS` in the order of their ranks.

    Args:
      name: the target's name.
      formats: each `image_format` that has a decoder.
    """
    imports, decoders, encoders = [], [], []
    for format in formats:
        imports.append('import * as {0} from "./codecs/{0}.js";'.format(format.name))
        decoders.append('  {{ title: "{}", extensions: {}, signature: /^({})/, decode: {}.decode }},'.format(
            format.title,
            json.encode(format.extensions),
            "|".join(format.signatures),
            format.name,
        ))
        for encoder in format.encoders:
            declaration = encoder.name.replace("-", "_")
            imports.append('import {{ declaration as {} }} from "./codecs/components/{}.js";'.format(declaration, encoder.name))
            encoders.append((encoder.rank, '  {{ label: "{}", extension: "{}", declaration: {}, encode: {}.{} }},'.format(
                encoder.title,
                format.extensions[0],
                declaration,
                format.name,
                encode_function(format, encoder),
            )))
    write_file(
        name = name,
        out = name + ".js",
        content = ["// Generated from components/image/catalog.bzl.", ""] + imports +
                  ["", "export const FORMATS = ["] + decoders + ["];"] +
                  ["", "export const ENCODERS = ["] + [line for _, line in sorted(encoders)] + ["];", ""],
    )
