"""The catalog as a script of the demo."""

load("@bazel_skylib//rules:write_file.bzl", "write_file")

def formats_script(name, formats):
    """Writes `NAME.js`, which exports `FORMATS`, and `ENCODERS` in the order of their ranks.

    Args:
      name: the target's name.
      formats: each `image_format`.
    """
    imports, encoders = [], []
    for format in formats:
        for encoder in format.encoders:
            declaration = encoder.name.replace("-", "_")
            imports.append('import {{ declaration as {} }} from "./codecs/components/{}.js";'.format(declaration, encoder.name))
            encoders.append((encoder.rank, '  {{ label: "{}", to: /** @type {{const}} */ ("{}"), lossless: {}, declaration: {} }},'.format(
                encoder.title,
                format.extensions[0],
                json.encode(encoder.kind == "lossless"),
                declaration,
            )))
    write_file(
        name = name,
        out = name + ".js",
        content = ["// Generated from components/image/catalog.bzl.", ""] + imports +
                  ["", "export const FORMATS = {};".format(json.encode([{"title": format.title, "extensions": format.extensions} for format in formats]))] +
                  ["", "export const ENCODERS = ["] + [line for _, line in sorted(encoders)] + ["];", ""],
    )
