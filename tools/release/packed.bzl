"""Gathers files into a folder or an archive."""

load("//wasm_rules:support.bzl", "FolderInfo")

def _packed_impl(ctx):
    files = {}
    for target, folder in ctx.attr.contents.items():
        own = target[FolderInfo].files if FolderInfo in target else {file.basename: file for file in target[DefaultInfo].files.to_list()}
        files |= {folder + path: file for path, file in own.items()}

    manifest = ctx.actions.declare_file(ctx.label.name + ".manifest.json")
    to_root = "../" * manifest.path.count("/")
    ctx.actions.write(manifest, json.encode({path: {"file": to_root + file.path} for path, file in files.items()}))
    output = ctx.outputs.archive or ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.executable._pack,
        arguments = [manifest.path, output.path] + ([ctx.attr.top_folder] if ctx.outputs.archive else []),
        inputs = files.values() + [manifest],
        outputs = [output],
        mnemonic = "Pack",
    )
    return [DefaultInfo(files = depset([output])), FolderInfo(files = files)]

packed = rule(
    implementation = _packed_impl,
    doc = "Writes the folder NAME, or else `archive`. Of two files with one path, the later is kept.",
    attrs = {
        "archive": attr.output(doc = "A reproducible gzipped tar file."),
        "contents": attr.label_keyed_string_dict(allow_files = True, doc = "Each target, and the folder for its files, as \"\" or \"folder/\"."),
        "top_folder": attr.string(doc = "The folder in the archive that holds all else."),
        "_pack": attr.label(default = Label("//tools/release/pack:for_actions"), executable = True, cfg = "exec"),
    },
)
