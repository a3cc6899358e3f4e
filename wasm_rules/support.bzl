"""Parts of the rules that this repository's components and tests use. Unlike defs.bzl, they may change."""

load("//wasm_rules/private:go_runner.bzl", _runfile = "runfile")
load("//wasm_rules/private:go_tool.bzl", _go_tool = "go_tool", _go_tool_sources = "go_tool_sources")
load("//wasm_rules/private:providers.bzl", _WasmModuleInfo = "WasmModuleInfo")
load("//wasm_rules/private:sizes.bzl", _GIB = "GIB", _KIB = "KIB", _MIB = "MIB", _round_up = "round_up")
load("//wasm_rules/private:testing.bzl", _describe_module = "describe_module")
load("//wasm_rules/private:tree_library.bzl", _tree_library = "tree_library")

GIB = _GIB
KIB = _KIB
MIB = _MIB
WasmModuleInfo = _WasmModuleInfo
describe_module = _describe_module
go_tool = _go_tool
go_tool_sources = _go_tool_sources
round_up = _round_up
runfile = _runfile
tree_library = _tree_library
