"""What the rules that take a finished module share."""

load(":go_runner.bzl", "runfile", "runner_attr")
load(":helper.bzl", "label_text")
load(":providers.bzl", "WasmModuleInfo")

TEST_RUNNER_ATTR = runner_attr("//tools/actions/testrunner:testrunner_test")

def module_info(module):
    """Returns a target's `WasmModuleInfo`.

    Args:
      module: what a user has named as a module.

    Returns:
      The provider.
    """
    if WasmModuleInfo not in module:
        fail("{} is no module. Name a wasm_module or qip_component target.".format(label_text(module.label)))
    return module[WasmModuleInfo]

def describe_module(ctx, module):
    """Describes a module for tools/actions/testrunner.

    Args:
      ctx: a rule context.
      module: a target with `WasmModuleInfo`.

    Returns:
      A Target of tools/actions/wasmtest, and the files that it names.
    """
    info = module_info(module)
    target = {"wasm": runfile(ctx, info.wasm), "named": runfile(ctx, info.named), "declaration": info.declaration}
    if info.api:
        return target | {"api": runfile(ctx, info.api)}, [info.wasm, info.named, info.api]
    return target, [info.wasm, info.named]

def single_file(target):
    """Returns a target's one file.

    Args:
      target: a test's input or golden file.

    Returns:
      A file.
    """
    files = target[DefaultInfo].files.to_list()
    if len(files) != 1:
        fail("{} has {} files. A test's input must be one file.".format(label_text(target.label), len(files)))
    return files[0]
