"""Cases for the exports that use src/expect.h."""

load("//wasm_rules:defs.bzl", "wasm_case")

def checks(calls):
    """Each call must return 0."""
    return [wasm_case(name = call, call = call, returns = [0]) for call in calls]

def traps(call, names, trap = "unreachable"):
    """The call must trap when it is given the position of each name."""
    return [wasm_case(name = name + "_traps", args = [position], call = call, trap = trap) for position, name in enumerate(names)]
