"""Gathers the files that `wasmc convert` embeds."""

def _builtin_codecs_impl(ctx):
    outputs = []
    for file in ctx.files.modules:
        outputs.append(ctx.actions.declare_file("builtin/" + file.basename))
        ctx.actions.symlink(output = outputs[-1], target_file = file)
    return [DefaultInfo(files = depset(outputs))]

builtin_codecs = rule(
    implementation = _builtin_codecs_impl,
    doc = "Puts each module and its licences in `builtin/`, since Go embeds only from a package's own folder.",
    attrs = {"modules": attr.label_list()},
)
