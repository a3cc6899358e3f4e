"""Gathers the files that `wasmc convert` embeds."""

load("//wasm_rules:support.bzl", "WasmModuleInfo")

def _builtin_codecs_impl(ctx):
    outputs = [ctx.actions.declare_file("builtin/" + ctx.file.catalog.basename)]
    ctx.actions.symlink(output = outputs[0], target_file = ctx.file.catalog)
    for target in ctx.attr.modules:
        for file in target[DefaultInfo].files.to_list():
            outputs.append(ctx.actions.declare_file("builtin/" + file.basename))
            ctx.actions.symlink(output = outputs[-1], target_file = file)
        outputs.append(ctx.actions.declare_file("builtin/{}.declaration.json".format(target.label.name)))
        ctx.actions.write(outputs[-1], json.encode(target[WasmModuleInfo].declaration))
    return [DefaultInfo(files = depset(outputs))]

builtin_codecs = rule(
    implementation = _builtin_codecs_impl,
    doc = "Puts the catalog and each module's files and declaration in `builtin/`, since Go embeds only from a package's own folder.",
    attrs = {
        "catalog": attr.label(allow_single_file = True),
        "modules": attr.label_list(providers = [WasmModuleInfo]),
    },
)
