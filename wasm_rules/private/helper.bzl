"""Runs a verb of the Go helper."""

HELPER_ATTR = {
    "_helper": attr.label(default = Label("//tools/actions/helper:for_actions"), executable = True, cfg = "exec"),
}

def run_helper(ctx, verb, request, *, mnemonic, outputs, inputs, label = None, **kwargs):
    """Declares one action.

    Args:
      ctx: the context of a rule that has `HELPER_ATTR`.
      verb: see tools/actions/helper/main.go.
      request: the verb's request, as a dict. It goes in a file, so it has no length limit.
      mnemonic: names the kind of action.
      outputs: list of files.
      inputs: list of files and depsets.
      label: the target that an error names, if not this one.
      **kwargs: passed to `ctx.actions.run`.
    """
    request_file = ctx.actions.declare_file(outputs[0].basename + ".request.json", sibling = outputs[0])
    ctx.actions.write(request_file, json.encode(request))
    ctx.actions.run(
        executable = ctx.executable._helper,
        arguments = [verb, label_text(label or ctx.label), request_file.path],
        inputs = depset(
            [request_file] + [item for item in inputs if type(item) != "depset"],
            transitive = [item for item in inputs if type(item) == "depset"],
        ),
        outputs = outputs,
        mnemonic = mnemonic,
        progress_message = mnemonic + " %{output}",
        **kwargs
    )

def label_text(label):
    """Returns a label as a user would write it."""
    return str(label) if label.repo_name else "//{}:{}".format(label.package, label.name)

def paths(files):
    """Returns the path of each file."""
    return [file.path for file in files]
