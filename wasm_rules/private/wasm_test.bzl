"""Output tests in wazero."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load(":go_runner.bzl", "go_runner", "runfile", "runner_attr")
load(":helper.bzl", "label_text")
load(":testing.bzl", "TEST_RUNNER_ATTR", "describe_module", "single_file")
load(":wasm_case.bzl", "check_cases", "check_expectation")

_CHECKS = ["allocation_failure", "cut", "damage", "reuse", "time_limit"]
_DEFAULT_SECONDS = 30

def _run_cases_impl(ctx):
    module, files = describe_module(ctx, ctx.attr.module)
    by_label = {label: single_file(target) for label, target in ctx.attr.files.items()}
    cases = json.decode(ctx.attr.cases)
    for case in cases:
        if case["golden"]:
            golden = Label(case["golden"])
            if ctx.attr.update and golden.repo_name:
                fail("Case {}: the golden file {} is in another repository, so it cannot be updated.".format(case["name"], golden))
            case["golden_path"] = paths.join(golden.package, golden.name)
            case["golden"] = "" if ctx.attr.update else runfile(ctx, by_label[case["golden"]])
        if case["input"]:
            case["input"] = runfile(ctx, by_label[case["input"]])

    for check in ctx.attr.checks:
        if check not in _CHECKS + ["all"]:
            fail("`checks` has \"{}\". Choose from {}, or write [\"all\"].".format(check, _CHECKS))
    checks = _CHECKS if "all" in ctx.attr.checks else ctx.attr.checks
    module |= {
        "cases": cases,
        "checks": [check for check in checks if check != "time_limit"],
        "time_limit": ctx.attr.time_limit or (_DEFAULT_SECONDS if "time_limit" in checks else 0),
    }
    if ctx.attr.oracle:
        module["oracle"] = runfile(ctx, ctx.executable.oracle)
    return go_runner(
        ctx,
        {"label": label_text(ctx.label).removesuffix(".update"), "modules": [module]},
        files = files + by_label.values(),
        programs = [ctx.attr.oracle] if ctx.attr.oracle else [],
    )

_ATTRS = {
    "cases": attr.string(),
    "checks": attr.string_list(),
    "files": attr.string_keyed_label_dict(allow_files = True),
    "module": attr.label(mandatory = True),
    "oracle": attr.label(executable = True, cfg = "target"),
    "time_limit": attr.int(),
    "update": attr.bool(),
}

_wasm_test = rule(implementation = _run_cases_impl, attrs = _ATTRS | TEST_RUNNER_ATTR, test = True)
_wasm_test_update = rule(implementation = _run_cases_impl, attrs = _ATTRS | runner_attr("//tools/actions/updater"), executable = True)

def wasm_test(name, module, cases, checks = [], time_limit = None, **kwargs):
    """Runs a module in wazero. `bazel run NAME.update` rewrites its golden files and digests.

    Args:
      name: the target's name.
      module: a `wasm_module` or `qip_component`.
      cases: a list of `wasm_case`.
      checks: [robustness checks](testing.md#checks) of a component, or `["all"]`.
      time_limit: the seconds after which a render or call is stopped.
      **kwargs: the attributes of any test.
    """
    cases = check_cases(name, cases)
    for case in cases:
        check_expectation(case)
    inputs, goldens = [{case[key]: case[key] for case in cases if case[key]} for key in ("input", "golden")]
    common = {"module": module, "cases": json.encode(cases)}
    oracle = str(native.package_relative_label(module)) + ".oracle" if any([case["native"] for case in cases]) else None
    _wasm_test(name = name, files = inputs | goldens, oracle = oracle, checks = checks, time_limit = time_limit, **(common | kwargs))

    # The golden files are no inputs here, since they may not exist yet.
    _wasm_test_update(name = name + ".update", files = inputs, update = True, testonly = True, tags = ["manual"], **common)
