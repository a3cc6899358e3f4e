"""Policy tests in wazero."""

load(":go_runner.bzl", "go_runner", "runfile")
load(":helper.bzl", "label_text")
load(":module_index.bzl", "ModuleIndexInfo")
load(":testing.bzl", "TEST_RUNNER_ATTR", "describe_module", "single_file")

def _wasm_policy_test_impl(ctx):
    samples = {content_type: single_file(target) for content_type, target in ctx.attr.samples.items()}
    modules, files = [], samples.values()
    for target in ctx.attr.modules:
        module, module_files = describe_module(ctx, target)
        component = module["declaration"].component
        if component:
            module["cases"] = [{"name": "sample"}]
        if component and component.input:
            if component.input.content_type not in samples:
                fail("`samples` has no \"{}\", which {} needs.".format(component.input.content_type, label_text(target.label)))
            module["cases"][0]["input"] = runfile(ctx, samples[component.input.content_type])
        modules.append(module | {"policy": True})
        files += module_files

    checked = [target.label for target in ctx.attr.modules]
    required = ctx.attr.covers[ModuleIndexInfo].labels.to_list() if ctx.attr.covers else []
    return go_runner(
        ctx,
        {"label": label_text(ctx.label), "modules": modules, "left_out": [label_text(label) for label in required if label not in checked]},
        files = files,
    )

_wasm_policy_test = rule(
    implementation = _wasm_policy_test_impl,
    attrs = TEST_RUNNER_ATTR | {
        "covers": attr.label(providers = [ModuleIndexInfo]),
        "modules": attr.label_list(allow_empty = False),
        "samples": attr.string_keyed_label_dict(allow_files = True),
    },
    test = True,
)

def wasm_policy_test(name, modules, samples = {}, covers = None, **kwargs):
    """Checks each module against its declaration, loads it in wazero, and renders one input with each component.

    Args:
      name: the target's name.
      modules: `wasm_module` and `qip_component` targets.
      samples: dict of MIME type to an input file. The key `""` is for components that declare no input type.
      covers: a `wasm_module_index`. The test fails if the index has a module that `modules` lacks.
      **kwargs: the attributes of any test.
    """
    _wasm_policy_test(name = name, modules = modules, samples = samples, covers = covers, **kwargs)
