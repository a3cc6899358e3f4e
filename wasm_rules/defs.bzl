"""The public rules. docs/reference.md is made from their docstrings."""

load("//wasm_rules/private:module_index.bzl", _wasm_module_index = "wasm_module_index")
load("//wasm_rules/private:qip_component.bzl", _qip_component = "qip_component")
load("//wasm_rules/private:qip_uniform.bzl", _qip_uniform = "qip_uniform")
load("//wasm_rules/private:wasm_case.bzl", _wasm_buffer = "wasm_buffer", _wasm_case = "wasm_case")
load("//wasm_rules/private:wasm_config_header.bzl", _wasm_config_header = "wasm_config_header")
load("//wasm_rules/private:wasm_go_library.bzl", _wasm_go_library = "wasm_go_library")
load("//wasm_rules/private:wasm_go_module.bzl", _wasm_go_module = "wasm_go_module")
load("//wasm_rules/private:wasm_js_library.bzl", _wasm_js_library = "wasm_js_library")
load("//wasm_rules/private:wasm_module.bzl", _wasm_module = "wasm_module")
load("//wasm_rules/private:wasm_native.bzl", _wasm_native_binary = "wasm_native_binary", _wasm_native_library = "wasm_native_library")
load("//wasm_rules/private:wasm_opt.bzl", _wasm_opt = "wasm_opt")
load("//wasm_rules/private:wasm_policy_test.bzl", _wasm_policy_test = "wasm_policy_test")
load("//wasm_rules/private:wasm_profile.bzl", _wasm_profile = "wasm_profile")
load("//wasm_rules/private:wasm_sources.bzl", _wasm_sources = "wasm_sources")
load("//wasm_rules/private:wasm_test.bzl", _wasm_test = "wasm_test")

qip_component = _qip_component
qip_uniform = _qip_uniform
wasm_buffer = _wasm_buffer
wasm_case = _wasm_case
wasm_config_header = _wasm_config_header
wasm_go_library = _wasm_go_library
wasm_go_module = _wasm_go_module
wasm_js_library = _wasm_js_library
wasm_module = _wasm_module
wasm_module_index = _wasm_module_index
wasm_native_binary = _wasm_native_binary
wasm_native_library = _wasm_native_library
wasm_opt = _wasm_opt
wasm_policy_test = _wasm_policy_test
wasm_profile = _wasm_profile
wasm_sources = _wasm_sources
wasm_test = _wasm_test
