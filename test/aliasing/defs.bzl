"""A module and the test of its one function."""

load("//wasm_rules:defs.bzl", "wasm_case", "wasm_module", "wasm_test")

def returns_test(name, call, result, **kwargs):
    """Builds a module from `kwargs`, and checks what `call` returns."""
    wasm_module(name = name + ".module", exports = [call], **kwargs)
    wasm_test(name = name, size = "small", module = name + ".module", cases = [wasm_case(name = call, call = call, returns = [result])])
