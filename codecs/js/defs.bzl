"""The package's entry points."""

load("@bazel_skylib//rules:write_file.bzl", "write_file")
load("//tools/release:packed.bzl", "packed")

_CODE = """\
import {{ {parts} }} from "../components/{component}.js";
import {{ {maker} }} from "../images.js";

export {{ InputTooLarge, Rejection, Trap }} from "../components/{component}.js";

export const {function} = /* @__PURE__ */ {maker}({parts});
"""

_TYPES = """\
import type {{ Options }} from "../components/{component}.js";
import type {{ {type} }} from "../images.js";

export {{ InputTooLarge, Rejection, Trap }} from "../components/{component}.js";
export type {{ Options as {options} }};

export const {function}: {type}<Options>;
"""

# Vite 7 moves a dependency's scripts away from its other files, except for an import that ends like an asset.
_VITE = 'export * from "{}?in-place.txt";'

_ESBUILD_COMPONENT = """\
import {{ declaration, locate }} from "../../components/{component}.js";
import {{ inlineLoader }} from "../inline.js";

export * from "../../components/{component}.js";

function inlined() {{
  try {{
    // An esbuild that cannot import bytes cannot resolve "#/" either, and so leaves this to fail here.
    return require("#/{component}").default;
  }} catch {{
    return locate();
  }}
}}

export const load = /* @__PURE__ */ inlineLoader(declaration, inlined);

export const render = async (input, options) => (await load()).render(input, options);
"""

_ESBUILD_BYTES = 'export {{ default }} from "../../components/{}.wasm" with {{ type: "bytes" }};'

def _write(path, lines):
    write_file(name = path + ".write", out = path, content = lines)
    return path

def _folder(name, paths):
    packed(name = name, contents = {path: "".join(path.rpartition("/")[:2]) for path in paths})

def encode_function(format, encoder):
    """Returns the name under which a format's entry point exports an encoder."""
    return "encode" if encoder == format.encoders[0] else "encode" + encoder.kind.capitalize()

def functions_of(format):
    """Returns the `functions` of a format's `entry_points`."""
    return {"decode": format.decoder.name} | {encode_function(format, encoder): encoder.name for encoder in format.encoders}

def entry_points(name, functions):
    """Writes `NAME.js`, and `NAME/FUNCTION.js` for a bundle that is to carry one module, with their types.

    The target `NAME.all` has these, and `NAME.scripts` leaves out the types.

    Args:
      name: the format.
      functions: dict of a function's name, which starts with `encode` or `decode`, to its component's.
    """

    # The decoder's modes include the encoders'.
    code = ['export {{ InputTooLarge, Rejection, Trap }} from "./{}/decode.js";'.format(name)]
    types = code + ['export type { Decoded, Picture } from "./images.js";']
    files = []
    for function, component in functions.items():
        maker = function[:len("encode")] + "r"
        parts = "load, declaration" if maker == "encoder" else "load"
        options = function[0].upper() + function[1:] + "Options"
        path = name + "/" + function
        for extension, template in {".js": _CODE, ".d.ts": _TYPES}.items():
            files.append(_write(path + extension, [template.format(component = component, function = function, maker = maker, options = options, parts = parts, type = maker.capitalize())]))
        code.append('export {{ {} }} from "./{}.js";'.format(function, path))
        types.append('export {{ {}, type {} }} from "./{}.js";'.format(function, options, path))
    files += [_write(name + ".js", code + [""]), _write(name + ".d.ts", types + [""])]
    _folder(name + ".all", files)
    _folder(name + ".scripts", [file for file in files if file.endswith(".js")])

def bundler_entry_points(name, formats, components):
    """Writes the folders `vite/` and `esbuild/`, to which package.json sends the bundlers that lose a module's file.

    Each has the same entry points, over components that find their module in that bundler.

    Args:
      name: the target that has both folders.
      formats: the names given to `entry_points`.
      components: the components' names.
    """
    files = [
        _write("vite/images.js", [_VITE.format("../images.js"), ""]),
        _write("esbuild/images.js", ['export * from "../images.js";', ""]),
    ]
    for component in components:
        files += [
            _write("vite/components/{}.js".format(component), [_VITE.format("../../components/{}.js".format(component)), ""]),
            _write("esbuild/components/{}.js".format(component), [_ESBUILD_COMPONENT.format(component = component)]),
            _write("esbuild/bytes/{}.js".format(component), [_ESBUILD_BYTES.format(component), ""]),
        ]
    _folder(name + ".components", files)
    for bundler in ["vite", "esbuild"]:
        packed(name = "{}.{}".format(name, bundler), contents = {format + ".scripts": "" for format in formats})
    packed(name = name, contents = {name + ".components": "", name + ".vite": "vite/", name + ".esbuild": "esbuild/"})
