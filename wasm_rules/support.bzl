"""Parts of the rules that this repository's components and tests use. Unlike defs.bzl, they may change."""

load("//wasm_rules/private:cc.bzl", _compiler_command = "compiler_command")
load("//wasm_rules/private:go_runner.bzl", _runfile = "runfile")
load("//wasm_rules/private:go_sdk.bzl", _go_command = "go_command")
load("//wasm_rules/private:go_tool.bzl", _go_tool = "go_tool", _go_tool_sources = "go_tool_sources")
load("//wasm_rules/private:helper.bzl", _HELPER_ATTR = "HELPER_ATTR")
load("//wasm_rules/private:link_inputs.bzl", _link_inputs = "link_inputs")
load("//wasm_rules/private:providers.bzl", _SystemLibraryInfo = "SystemLibraryInfo", _WasmModuleInfo = "WasmModuleInfo")
load("//wasm_rules/private:sizes.bzl", _GIB = "GIB", _KIB = "KIB", _MIB = "MIB", _round_up = "round_up")
load("//wasm_rules/private:testing.bzl", _describe_module = "describe_module")
load("//wasm_rules/private:transitions.bzl", _CODE_ATTRS = "CODE_ATTRS", _to_wasm = "to_wasm")
load("//wasm_rules/private:tree_library.bzl", _tree_library = "tree_library")
load("//wasm_rules/private:wasm_js_library.bzl", _FolderInfo = "FolderInfo")
load("//wasm_rules/private/toolchain:toolchain.bzl", _TOOLCHAIN_TYPE = "TOOLCHAIN_TYPE")

CODE_ATTRS = _CODE_ATTRS
FolderInfo = _FolderInfo
GIB = _GIB
HELPER_ATTR = _HELPER_ATTR
KIB = _KIB
MIB = _MIB
SystemLibraryInfo = _SystemLibraryInfo
TOOLCHAIN_TYPE = _TOOLCHAIN_TYPE
WasmModuleInfo = _WasmModuleInfo
compiler_command = _compiler_command
describe_module = _describe_module
go_command = _go_command
go_tool = _go_tool
go_tool_sources = _go_tool_sources
link_inputs = _link_inputs
round_up = _round_up
runfile = _runfile
to_wasm = _to_wasm
tree_library = _tree_library
