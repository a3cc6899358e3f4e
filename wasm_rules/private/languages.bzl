"""Tells sources by their suffixes. Bazel's C rules pass over any other file in silence."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")

_CXX = ["cc", "cpp", "cxx", "c++", "C"]
_ACTIONS = {"c": ACTION_NAMES.c_compile} | {suffix: ACTION_NAMES.cpp_compile for suffix in _CXX} | {
    "S": ACTION_NAMES.preprocess_assemble,
    "s": ACTION_NAMES.assemble,
    "asm": ACTION_NAMES.assemble,
}

COMPILE_ACTIONS = depset(_ACTIONS.values()).to_list()

HEADER_SUFFIXES = ["h", "inc", "hh", "hpp", "hxx", "inl", "ipp", "tcc"]

def compile_action(path):
    """Returns the name of the action that compiles a file, or None if it is no source."""
    return _ACTIONS.get(path.rpartition(".")[2]) if "." in path else None

def require_sources(paths, attribute):
    """Fails unless each path is a source.

    Args:
      paths: what an attribute selects.
      attribute: named in the error.
    """
    for path in paths:
        if not compile_action(path):
            fail(("`{}` selects \"{}\", which cannot be compiled: a source ends in .{}. If it is only included, move it to `hdrs`. " +
                  "If it is a source, #include it from a file of your own. Otherwise take it out, or narrow the pattern.")
                .format(attribute, path, ", .".join(_ACTIONS)))
