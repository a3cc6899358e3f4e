"""Makes a rule's executable out of one of our Go programs and a JSON file for it."""

load(":go_sdk.bzl", "to_our_go")

def runner_attr(label):
    """Returns the attribute that `go_runner` needs."""
    return {"_runner": attr.label(default = Label(label), executable = True, cfg = to_our_go)}

def runfile(ctx, file):
    """Returns the path by which a Go program finds a file in its runfiles."""
    if file.short_path.startswith("../"):
        return file.short_path.removeprefix("../")
    return ctx.workspace_name + "/" + file.short_path

def go_runner(ctx, spec, *, files, programs = [], outputs = []):
    """Returns the providers of a test or executable rule.

    Args:
      ctx: the context of a rule that has `runner_attr`.
      spec: what the program reads; see internal/runspec.
      files: the files that `spec` names.
      programs: executable targets that `spec` names.
      outputs: the target's files, if they are not the executable.

    Returns:
      A list of providers.
    """
    spec_file = ctx.actions.declare_file(ctx.label.name + ".spec.json")
    ctx.actions.write(spec_file, json.encode(spec))
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable._runner, is_executable = True)
    runfiles = ctx.runfiles(files + [spec_file]).merge_all(
        [target[DefaultInfo].default_runfiles for target in ctx.attr._runner + programs],
    )
    return [
        DefaultInfo(executable = executable, files = depset(outputs or [executable]), runfiles = runfiles),
        RunEnvironmentInfo(environment = {"RULES_WASM_C_SPEC": runfile(ctx, spec_file)}),
    ]
