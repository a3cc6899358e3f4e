"""The entry points of a format."""

load("@bazel_skylib//rules:write_file.bzl", "write_file")

_CODE = """\
import {{ load }} from "../components/{component}.js";
import {{ {maker} }} from "../images.js";

export {{ InputTooLarge, Rejection, Trap }} from "../components/{component}.js";

export const {function} = /* @__PURE__ */ {maker}(load);
"""

_TYPES = """\
import type {{ Options }} from "../components/{component}.js";
import type {{ {type} }} from "../images.js";

export {{ InputTooLarge, Rejection, Trap }} from "../components/{component}.js";
export type {{ Options as {options} }};

export const {function}: {type}<Options>;
"""

def _write(path, lines):
    write_file(name = path + ".write", out = path, content = lines)
    return path

def entry_points(name, functions):
    """Writes `NAME.js`, and `NAME/FUNCTION.js` for a bundle that is to carry one module, with their types.

    The target `NAME` has the former, and `NAME.functions` the latter.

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
        options = function[0].upper() + function[1:] + "Options"
        path = name + "/" + function
        for extension, template in {".js": _CODE, ".d.ts": _TYPES}.items():
            files.append(_write(path + extension, [template.format(component = component, function = function, maker = maker, options = options, type = maker.capitalize())]))
        code.append('export {{ {} }} from "./{}.js";'.format(function, path))
        types.append('export {{ {}, type {} }} from "./{}.js";'.format(function, options, path))
    native.filegroup(name = name, srcs = [_write(name + ".js", code + [""]), _write(name + ".d.ts", types + [""])])
    native.filegroup(name = name + ".functions", srcs = files)
