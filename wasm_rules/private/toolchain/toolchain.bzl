"""The tools that the link, wasm-opt and other steps run, beside the `cc_toolchain`."""

TOOLCHAIN_TYPE = Label("//wasm_rules:toolchain_type")

def _tool(executable, libraries):
    return struct(executable = executable, files = depset([executable] + libraries))

def _wasm_tools_impl(ctx):
    return [platform_common.ToolchainInfo(
        nm = _tool(ctx.file.nm, ctx.files.llvm_libraries),
        profdata = _tool(ctx.file.profdata, ctx.files.llvm_libraries),
        wasm_ld = _tool(ctx.file.wasm_ld, ctx.files.llvm_libraries),
        wasm_opt = _tool(ctx.file.wasm_opt, ctx.files.wasm_opt_libraries),
    )]

wasm_tools = rule(
    implementation = _wasm_tools_impl,
    attrs = {
        "llvm_libraries": attr.label_list(allow_files = True),
        "nm": attr.label(allow_single_file = True),
        "profdata": attr.label(allow_single_file = True),
        "wasm_ld": attr.label(allow_single_file = True),
        "wasm_opt": attr.label(allow_single_file = True),
        "wasm_opt_libraries": attr.label_list(allow_files = True),
    },
)
