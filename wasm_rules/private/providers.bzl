"""Providers that the rules share."""

WasmModuleInfo = provider(
    doc = "A finished module.",
    fields = {
        "api": "File: the model of its typed functions, or None; see internal/capi",
        "declaration": "struct: what the target states; see internal/policy/declaration.go",
        "notices": "File: the licences of all that it links",
        "named": "File: the same code with a name section",
        "wasm": "File: the module to ship",
    },
)

SystemLibraryInfo = provider(
    doc = "A target that `libs` accepts.",
    fields = {
        "allocator": "bool: whether it defines malloc",
        "beside_wasi": "CcInfo: what takes the place of `cc_info` in a module that may import WASI",
        "cc_info": "CcInfo: its code, which the target's own CcInfo lacks, so that only `libs` links it",
        "wasi": "bool: whether the module may import WASI, and is a command by default",
    },
)

ComponentInfo = provider(
    doc = "What `qip_component` adds to a module's declaration.",
    fields = {"declaration": "struct: a Component of internal/policy/declaration.go"},
)
