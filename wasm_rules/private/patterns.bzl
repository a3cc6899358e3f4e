"""Glob patterns over the files of another target, which `glob()` cannot see."""

def _segment_matches(pattern, name):
    pieces = pattern.split("*")
    if len(pieces) == 1:
        return pattern == name
    if not name.startswith(pieces[0]):
        return False
    at = len(pieces[0])
    for piece in pieces[1:-1]:
        at = name.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return name[at:].endswith(pieces[-1])

def matches(pattern, path):
    """Whether a path fits a pattern, in which `*` is any part of a name and `**` any folders.

    Args:
      pattern: such as "src/**/*.c".
      path: a relative path.

    Returns:
      A bool.
    """
    if "*" not in pattern:
        return pattern == path
    if not path.startswith(pattern.partition("*")[0]) or not path.endswith(pattern.rpartition("*")[2].lstrip("/")):
        return False
    names = path.split("/")
    consumed = [0]
    for segment in pattern.split("/"):
        if segment == "**":
            consumed = range(min(consumed), len(names) + 1)
        else:
            consumed = [at + 1 for at in consumed if at < len(names) and _segment_matches(segment, names[at])]
        if not consumed:
            return False
    return len(names) in consumed

def select_paths(tree, patterns, attribute, exclude = []):
    """Returns the entries of a tree that fit any pattern. A pattern that fits none is an error.

    Args:
      tree: dict of path to file.
      patterns: list of patterns.
      attribute: named in an error.
      exclude: patterns for paths to leave out.

    Returns:
      A dict of path to file.
    """
    selected = {}
    for pattern in patterns:
        if any(["**" in segment and segment != "**" for segment in pattern.split("/")]):
            fail("`{}` has \"{}\", where ** would not go into folders. Make it a whole segment, as in \"src/**/*.c\".".format(attribute, pattern))
        found = [pattern] if pattern in tree else [path for path in tree if matches(pattern, path)]
        if not found:
            fail("`{}` has \"{}\", which is not in `tree`. Paths start at the tree's root, as in \"{}\".".format(attribute, pattern, tree.keys()[-1]))
        selected.update({path: tree[path] for path in found if not any([matches(other, path) for other in exclude])})
    return selected
