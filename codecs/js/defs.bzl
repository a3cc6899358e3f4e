"""The package's entry points."""

load("@bazel_skylib//rules:write_file.bzl", "write_file")
load("//tools/release:packed.bzl", "packed")

_CODE = """\
{imports}import {{ declaration, load }} from "../components/{component}.js";
import {{ {maker} }} from "../images.js";

export {{ InputTooLarge, Rejection, Trap }} from "../components/{component}.js";

export const {function} = /* @__PURE__ */ {maker}(load, declaration{more});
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
import {{ declaration, locate }} from "../../growing/{component}.js";
import {{ inlineLoader }} from "../inline.js";

export * from "../../growing/{component}.js";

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

_ESBUILD_BYTES = 'export {{ default }} from "../../growing/{}.wasm" with {{ type: "bytes" }};'

_REEXPORT = 'export * from "{}";'

def write_script(path, lines):
    """Writes a file of the package, and returns its path."""
    write_file(name = path + ".write", out = path, content = lines)
    return path

def _folder(name, paths):
    packed(name = name, contents = {path: "".join(path.rpartition("/")[:2]) for path in paths})

def write_folders(name, files):
    """Declares `NAME.all` with the files, and `NAME.scripts` without their types."""
    _folder(name + ".all", files)
    _folder(name + ".scripts", [file for file in files if file.endswith(".js")])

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
        imports, more = ("", "") if maker == "encoder" else ('import { COLOUR_STAGE } from "../colour.js";\n', ", COLOUR_STAGE")
        options = function[0].upper() + function[1:] + "Options"
        path = name + "/" + function
        for extension, template in {".js": _CODE, ".d.ts": _TYPES}.items():
            files.append(write_script(path + extension, [template.format(component = component, function = function, maker = maker, options = options, imports = imports, more = more, type = maker.capitalize())]))
        code.append('export {{ {} }} from "./{}.js";'.format(function, path))
        types.append('export {{ {}, type {} }} from "./{}.js";'.format(function, options, path))
    files += [write_script(name + ".js", code + [""]), write_script(name + ".d.ts", types + [""])]
    write_folders(name, files)

def component_entry_points(name, components):
    """Writes `components/NAME.js`, and its types, for each component. The module that it loads is the growing one."""
    _folder(name, [
        write_script("components/" + component + extension, [_REEXPORT.format("../growing/{}.js".format(component)), ""])
        for component in components
        for extension in (".js", ".d.ts")
    ])

def bundler_entry_points(name, entry_points, components):
    """Writes the folders `vite/` and `esbuild/`, to which package.json sends the bundlers that lose a module's file.

    Each has the same entry points, over components that find their module in that bundler.

    Args:
      name: the target that has both folders.
      entry_points: the names given to `entry_points` and `route_scripts`.
      components: the components' names.
    """
    files = []
    for script in ["converter.js", "images.js"]:
        files += [write_script("vite/" + script, [_VITE.format("../" + script), ""]), write_script("esbuild/" + script, [_REEXPORT.format("../" + script), ""])]
    for component in components:
        files += [
            write_script("vite/components/{}.js".format(component), [_VITE.format("../../growing/{}.js".format(component)), ""]),
            write_script("esbuild/components/{}.js".format(component), [_ESBUILD_COMPONENT.format(component = component)]),
            write_script("esbuild/bytes/{}.js".format(component), [_ESBUILD_BYTES.format(component), ""]),
        ]
    _folder(name + ".components", files)
    for bundler in ["vite", "esbuild"]:
        packed(name = "{}.{}".format(name, bundler), contents = {entry + ".scripts": "" for entry in entry_points})
    packed(name = name, contents = {name + ".components": "", name + ".vite": "vite/", name + ".esbuild": "esbuild/"})
