"""Profile-guided optimization."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("@rules_cc//cc/toolchains:fdo_profile.bzl", "fdo_profile")
load("//wasm_rules/private/toolchain:toolchain.bzl", "TOOLCHAIN_TYPE")
load(":go_runner.bzl", "go_runner", "runfile", "runner_attr")
load(":helper.bzl", "HELPER_ATTR", "label_text", "run_helper")
load(":testing.bzl", "describe_module", "single_file")
load(":transitions.bzl", "to_counting")
load(":wasm_case.bzl", "check_cases")

def _indexed_impl(ctx):
    tool = ctx.toolchains[TOOLCHAIN_TYPE].profdata
    output = ctx.actions.declare_file(ctx.label.name)
    if not tool:
        run_helper(ctx, "index-profile", {"text": ctx.file.src.path, "output": output.path}, mnemonic = "WasmProfile", inputs = [ctx.file.src], outputs = [output], toolchain = TOOLCHAIN_TYPE)
        return [DefaultInfo(files = depset([output]))]
    ctx.actions.run(
        executable = tool.executable,
        arguments = ["merge", "--num-threads=1", ctx.file.src.path, "-o", output.path],
        inputs = depset([ctx.file.src], transitive = [tool.files]),
        outputs = [output],
        mnemonic = "WasmProfile",
        toolchain = TOOLCHAIN_TYPE,
    )
    return [DefaultInfo(files = depset([output]))]

_indexed = rule(implementation = _indexed_impl, attrs = HELPER_ATTR | {"src": attr.label(allow_single_file = True)}, toolchains = [TOOLCHAIN_TYPE])

def _update_impl(ctx):
    inputs = {label: single_file(target) for label, target in ctx.attr.inputs.items()}
    modules, files = [], inputs.values()
    for target, cases in zip(ctx.attr.modules, json.decode(ctx.attr.cases)):
        module, module_files = describe_module(ctx, target)
        modules.append(module | {"cases": [case | {"input": case["input"] and runfile(ctx, inputs[case["input"]])} for case in cases]})
        files += module_files
    return go_runner(ctx, {"label": label_text(ctx.label).removesuffix(".update"), "modules": modules, "profile": ctx.attr.path}, files = files)

_update = rule(
    implementation = _update_impl,
    attrs = runner_attr("//tools/actions/updater") | {
        "cases": attr.string(),
        "inputs": attr.string_keyed_label_dict(allow_files = True),
        "modules": attr.label_list(cfg = to_counting),
        "path": attr.string(),
    },
    executable = True,
)

def wasm_profile(name, src, cases, **kwargs):
    """A [profile](tuning.md#profile-guided-optimization) for the `profile` of modules. `bazel run NAME.update` writes it.

    Args:
      name: the target's name.
      src: the file in this package that holds the profile. Commit that file.
      cases: dict of module to a list of `wasm_case` that is typical of its real use. The cases need no expected results.
      **kwargs: the attributes of any target.
    """
    if type(cases) != "dict" or not cases:
        fail("{}: `cases` names no module. Write {{\":MODULE\": [wasm_case(...)]}}.".format(name))
    lists, source = [check_cases(name, each) for each in cases.values()], native.package_relative_label(src)
    common = kwargs | {"tags": kwargs.get("tags", []) + ["manual"]}
    _indexed(name = name + ".profdata", src = src, **common)
    fdo_profile(name = name, profile = name + ".profdata", **common)
    _update(
        name = name + ".update",
        cases = json.encode(lists),
        inputs = {case["input"]: case["input"] for each in lists for case in each if case["input"]},
        modules = cases.keys(),
        path = paths.join(source.package, source.name),
        tags = ["manual"],
        testonly = True,
    )
