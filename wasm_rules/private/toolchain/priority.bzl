"""Puts our C toolchain before any other that accepts wasm32.

Bazel tries the root module's toolchains before ours, and only those of `--extra_toolchains` before them.
"""

EXTRA_TOOLCHAINS = "//command_line_option:extra_toolchains"

IS_ROOT_MODULE = not Label("//:MODULE.bazel").repo_name

_OURS = [str(Label("//wasm_rules/toolchains:" + name)) for name in ("native_cc", "portable_cc")]

def without_our_toolchains(extra):
    """Undoes `with_our_toolchains`. Bazel passes the flag on to tools, which would then be built twice."""
    return [toolchain for toolchain in extra if toolchain not in _OURS]

def with_our_toolchains(extra):
    """Returns a value of `--extra_toolchains`, in which the last has priority."""
    if IS_ROOT_MODULE and not extra:
        return []
    return without_our_toolchains(extra) + _OURS
