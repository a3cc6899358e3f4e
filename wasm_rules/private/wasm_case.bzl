"""A row of a `wasm_test` or `wasm_profile`."""

_OUTPUT = ["golden", "text", "sha256"]

# What each kind of case may state, by the argument that chooses the kind.
_ALLOWED = {
    "argv": ["input", "input_text", "env", "files", "want_files", "exit_code"] + _OUTPUT,
    "call": ["args", "returns", "trap", "error", "host_calls", "same_instance"],
    "": ["input", "input_text", "uniforms", "rejection", "native"] + _OUTPUT,
}

def _check(name, kind, given):
    for key in given:
        if key not in _ALLOWED[kind]:
            if kind:
                fail("Case {}: `{}` does not go with `{}`. Take one out.".format(name, key, kind))
            fail("Case {}: `{}` needs `{}`.".format(name, key, "call" if key in _ALLOWED["call"] else "argv"))
    outputs = [key for key in _OUTPUT if key in given]
    if "rejection" in given and outputs:
        fail("Case {} expects both a rejection and an output. Keep one.".format(name))
    if "input" in given and "input_text" in given:
        fail("Case {} has both `input` and `input_text`. Keep one.".format(name))

def check_expectation(case):
    """Fails for a case that could not fail a test.

    Args:
      case: what `wasm_case` returned.
    """
    if case["call"] and len([key for key in ("returns", "trap", "error") if case[key] != None]) != 1:
        fail("Case {}: with `call`, give either `returns` or `trap`, or for a typed call `error`.".format(case["name"]))
    if not case["call"] and not case["command"] and all([case[key] == None for key in _OUTPUT + ["rejection", "native"]]):
        fail("Case {} expects nothing. Give it `golden`, `text`, `sha256`, `rejection` or `native`.".format(case["name"]))

def check_cases(name, cases):
    """Checks a macro's `cases`.

    Args:
      name: the target's name.
      cases: what the user gave.

    Returns:
      The cases, with each label absolute.
    """
    if not cases:
        fail("{}: `cases` is empty, so the target would run nothing.".format(name))
    if any([type(case) != "dict" or "same_instance" not in case for case in cases]):
        fail("{}: `cases` has something that wasm_case did not make. Write each as wasm_case(name = ...).".format(name))
    if any([case["same_instance"] and (index == 0 or not cases[index - 1]["call"]) for index, case in enumerate(cases)]):
        fail("{}: a case has `same_instance`, but follows no `call`. Take that out, or move the case.".format(name))
    if len({case["name"]: None for case in cases}) != len(cases):
        fail("{}: two of `cases` have one name. Rename one.".format(name))
    return [case | {key: str(native.package_relative_label(case[key])) for key in ("input", "golden") if case[key]} for case in cases]

def wasm_case(
        *,
        name,
        input = None,
        input_text = None,
        uniforms = None,
        golden = None,
        text = None,
        sha256 = None,
        rejection = None,
        native = False,
        call = None,
        args = None,
        returns = None,
        trap = None,
        error = None,
        host_calls = None,
        same_instance = False,
        argv = None,
        env = None,
        files = None,
        want_files = None,
        exit_code = None):
    """One test case. It calls an export if it has `call`, runs a command if it has `argv`, and otherwise renders with a component.

    Args:
      name: the case's name.
      input: the label of the input file. For a command, it is standard input.
      input_text: the input, instead of a file.
      uniforms: the component's settings for this render, as a dict of name to number.
      golden: the label of a source file that holds the expected output. For a command, that is standard output.
      text: the expected output.
      sha256: the expected output's digest. Start with `""` and let `NAME.update` fill it in.
      rejection: the name of the expected rejection mode.
      native: whether the result must equal that of the same adapter built by your machine's own compiler.
      call: the export to call.
      args: its arguments: numbers, and a `wasm_buffer` for each pointer. A module with `api` also takes [typed values](testing.md#typed-calls).
      returns: the list of its expected results.
      trap: expects the call to trap, with a message that has this text, such as a C function's name.
      error: expects a typed call to fail without a trap, with a message that has this text.
      host_calls: the calls of imports that it must make, in order, as `"env.log(7, 2)"`. Each import returns 0.
      same_instance: whether to reuse the previous case's instance, with its memory, instead of making a new one.
      argv: the command's arguments, after its name.
      env: its environment, as a dict.
      files: the text of each file in its folder, by name.
      want_files: the text that files must hold afterwards, by name.
      exit_code: its expected exit code. By default, 0.

    Returns:
      A value for `cases`.
    """
    command = dict(env = env, files = files, want_files = want_files, exit_code = exit_code)
    case = dict(
        input = str(input) if input else None,
        input_text = input_text,
        uniforms = {key: _number(value) for key, value in uniforms.items()} if uniforms else None,
        golden = golden,
        text = text,
        sha256 = sha256,
        rejection = rejection,
        native = native or None,
        args = [_value(value) for value in _list(name, "args", args)] or None,
        returns = None if returns == None else [_value(value) for value in _list(name, "returns", returns)],
        trap = trap,
        error = error,
        host_calls = None if host_calls == None else _list(name, "host_calls", host_calls),
        same_instance = same_instance or None,
    )
    if call and argv != None:
        fail("Case {}: `argv` does not go with `call`. Take one out.".format(name))
    _check(name, "call" if call else "" if argv == None else "argv", [key for key, value in (case | command).items() if value != None])
    return case | dict(name = name, call = call, command = None if argv == None else command | {"argv": _list(name, "argv", argv)})

def _list(name, key, value):
    if value != None and type(value) != "list":
        fail("Case {}: `{}` is a list. Write [{}].".format(name, key, repr(value)))
    return value or []

def _number(value):
    return str(int(value) if type(value) == "bool" else value)

def _value(value):
    """Only the module knows whether the call is typed, so this has the value in both forms. JSON has no infinity."""
    raw = {"buffer": value} if type(value) == "struct" else {"number": _number(value)}
    return raw | {"json": json.encode(str(value) if type(value) == "float" else value)}

def wasm_buffer(*, text = "", hex = "", size = 0, want_text = "", want_hex = ""):
    """A pointer argument for a `wasm_case`: the test puts bytes in the module's memory, and passes their address.

    The room comes from the module's `malloc` if it exports one. If not, buffers lie at the
    far end of the stack, and may take half of it.

    Args:
      text: what it holds before the call. At least one zero byte follows.
      hex: the same, as pairs of hex digits. Spaces are ignored.
      size: its size, if it needs more room than that.
      want_text: what it must start with after the call.
      want_hex: the same, as hex digits.

    Returns:
      A value for `args`.
    """
    hex, want_hex = hex.replace(" ", ""), want_hex.replace(" ", "")
    for prefix, (plain, digits) in {"": (text, hex), "want_": (want_text, want_hex)}.items():
        if plain and digits:
            fail("A wasm_buffer has both `{0}text` and `{0}hex`. Keep one.".format(prefix))
        if len(digits) % 2 or digits.lower().strip("0123456789abcdef"):
            fail("A wasm_buffer's `{}hex` is \"{}\". Write pairs of hex digits.".format(prefix, digits))
    if type(size) != "int" or size < 0 or size >= 1 << 32:
        fail("A wasm_buffer's `size` is {}. Write a number of bytes.".format(repr(size)))
    return struct(text = text, hex = hex, size = size, want_text = want_text, want_hex = want_hex)
