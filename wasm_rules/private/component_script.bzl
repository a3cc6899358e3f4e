"""What `bazel run` runs for a component.

Bazel builds an executable's runfiles with it, and the runner takes longer to
build than the codecs do. So the script asks for the runner only when it is run.
"""

load("@bazel_skylib//lib:shell.bzl", "shell")

_RUNNER = Label("//tools/wasmc/runner")

_SCRIPT = """\
#!/bin/sh
module=$PWD/{module}
unset RULES_WASM_C_SPEC
cd "${{BUILD_WORKING_DIRECTORY:?start this with bazel run}}" || exit
exec "${{BAZEL:-bazel}}" run --ui_event_filters=-info --show_result=0 --experimental_convenience_symlinks=ignore {runner} -- "$module" "$@"
"""

def component_script(ctx, module, outputs):
    """Writes the script, and `NAME.declaration.json`, in which wasmc finds the names of rejections.

    Args:
      ctx: the context of an executable rule.
      module: its `WasmModuleInfo`.
      outputs: its files.

    Returns:
      `DefaultInfo`.
    """
    declaration = ctx.actions.declare_file(ctx.label.name + ".declaration.json")
    ctx.actions.write(declaration, json.encode(module.declaration))
    script = ctx.actions.declare_file(ctx.label.name + ".run")
    ctx.actions.write(script, _SCRIPT.format(module = shell.quote(module.named.short_path), runner = shell.quote(str(_RUNNER))), is_executable = True)
    return DefaultInfo(executable = script, files = depset(outputs), runfiles = ctx.runfiles([module.named, declaration]))
