"""What `bazel run` runs for a component or a WASI command.

Bazel builds an executable's runfiles with it, and the runner takes longer to
build than most modules do. So the script asks for the runner only when it is run.
"""

load("@bazel_skylib//lib:shell.bzl", "shell")

_RUNNER = Label("//tools/wasmc/runner")

_SCRIPT = """\
#!/bin/sh
module=$PWD/{module}
cd "${{BUILD_WORKING_DIRECTORY:?start this with bazel run}}" || exit
exec "${{BAZEL:-bazel}}" run --ui_event_filters=-info --show_result=0 --experimental_convenience_symlinks=ignore {runner} -- {before}"$module" "$@"
"""

def run_script(ctx, module, outputs):
    """Writes the script, and for a component `NAME.declaration.json`, in which wasmc finds the names of rejections.

    Args:
      ctx: the context of an executable rule.
      module: its `WasmModuleInfo`.
      outputs: its files.

    Returns:
      `DefaultInfo`.
    """
    files = [module.named]
    if module.declaration.component:
        files.append(ctx.actions.declare_file(ctx.label.name + ".declaration.json"))
        ctx.actions.write(files[1], json.encode(module.declaration))

    # All of a command's arguments are its own, and none is an option of the runner.
    text = _SCRIPT.format(module = shell.quote(module.named.short_path), runner = shell.quote(str(_RUNNER)), before = "" if module.declaration.component else "-- ")
    script = ctx.actions.declare_file(ctx.label.name + ".run")
    ctx.actions.write(script, text, is_executable = True)
    return DefaultInfo(executable = script, files = depset(outputs), runfiles = ctx.runfiles(files))
