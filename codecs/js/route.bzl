"""The route of a conversion, as scripts of the package."""

load("//components/image:catalog.bzl", "CODECS", "FORMATS", "HEADERS", "SRGB")
load("//components/image:route.bzl", "COLOUR_STAGE", "STAGES")
load("//components/sdk:image_format.bzl", "writes")
load(":defs.bzl", "write_folders", "write_script")

_CONVERT = """\
{imports}
import {{ converter, inspector }} from "./converter.js";

export {{ InputTooLarge, Rejection, Trap }} from "./components/{any}.js";

const FORMATS = [
{formats}
];

const STAGES = [
{stages}
];

export const convert = /* @__PURE__ */ converter(FORMATS, STAGES);

export const inspect = /* @__PURE__ */ inspector(FORMATS);
"""

_CONVERT_TYPES = """\
{imports}
import type {{ Bytes }} from "./growing/runtime/types.js";
import type {{ ConvertSettings, Info as InfoOf, Picture }} from "./images.js";

export {{ InputTooLarge, Rejection, Trap }} from "./components/{any}.js";

export type Info = InfoOf<{names}>;

export type ConvertOptions = ConvertSettings<{outputs}> & Omit<{options}, "cover" | "exact" | "rgba" | "still">;

/** Takes a file of any format, or pixels, to a file that looks the same, at the size that the options ask for. */
export function convert(image: Bytes | Picture, options: ConvertOptions): Promise<Uint8Array<ArrayBuffer>>;

/** Reads only a file's headers, and decodes nothing. */
export function inspect(file: Bytes): Promise<Info>;
"""

def _identifier(component):
    return component.replace("-", "_")

def _imports(components):
    return "\n".join([
        'import {{ declaration as {0}, load as load_{0} }} from "./components/{1}.js";'.format(_identifier(component.name), component.name)
        for component in components
    ])

def _step(component, fields = {}):
    given = "".join([", {}: {}".format(field, json.encode(value)) for field, value in fields.items() if value])
    return "{{ declaration: {0}, load: load_{0}{1} }}".format(_identifier(component), given)

def _stage(stage):
    return "[{}]".format(", ".join([_step(step.component, {field: getattr(step, field) for field in ("signatures", "to", "given", "optional")}) for step in stage]))

def _format(format):
    fields = ["{}: {}".format(field, json.encode(getattr(format, field))) for field in ("name", "title", "extensions", "signatures")]
    return '  {{ {}, writes: "{}", header: {} }},'.format(", ".join(fields), writes(format), _step(format.header.name))

def _union(words):
    return " | ".join([json.encode(word) for word in words])

def route_scripts(name):
    """Writes `convert.js` with its types, and `colour.js`, which has the one stage that a decoder needs. The targets are as for `entry_points`."""
    decoder = FORMATS[0].decoder.name  # Its modes include the encoders'.
    write_folders(name, [
        write_script("colour.js", [_imports([SRGB]), "", "export const COLOUR_STAGE = {};".format(_stage(COLOUR_STAGE)), ""]),
        write_script("convert.js", [_CONVERT.format(
            imports = _imports(CODECS + HEADERS),
            any = decoder,
            formats = "\n".join([_format(format) for format in FORMATS]),
            stages = "\n".join(["  {},".format(_stage(stage)) for stage in STAGES]),
        )]),
        write_script("convert.d.ts", [_CONVERT_TYPES.format(
            imports = "\n".join(['import type {{ Options as {} }} from "./components/{}.js";'.format(_identifier(codec.name), codec.name) for codec in CODECS]),
            any = decoder,
            names = _union([format.name for format in FORMATS]),
            outputs = _union([extension for format in FORMATS if writes(format) for extension in format.extensions]),
            options = " & ".join([_identifier(codec.name) for codec in CODECS]),
        )]),
    ])
