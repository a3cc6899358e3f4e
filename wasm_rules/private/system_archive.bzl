"""Compiles a pinned system library, many files to an action.

Its hundreds of tiny files never change, so an action for each would only add
to the cost of every cold build and of every look at a remote cache.
"""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":cc.bzl", "compiler_command", "configure")
load(":helper.bzl", "HELPER_ATTR", "run_helper")

def _system_archive_impl(ctx):
    private = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.header_deps])
    includes = ["-I" + paths.join(ctx.label.workspace_root, ctx.label.package, folder) for folder in ctx.attr.includes]
    action = ACTION_NAMES.c_compile if ctx.files.srcs[0].extension == "c" else ACTION_NAMES.cpp_compile
    compiler = compiler_command(ctx, private.compilation_context, includes + ctx.attr.copts + ["-w"], action)
    configuration = configure(ctx)
    archiver = cc_common.get_tool_for_action(
        feature_configuration = configuration["feature_configuration"],
        action_name = ACTION_NAMES.cpp_link_static_library,
    )

    libraries = []
    for start in range(0, len(ctx.files.srcs), ctx.attr.batch):
        sources = ctx.files.srcs[start:start + ctx.attr.batch]
        archive = ctx.actions.declare_file("lib{}.{}.a".format(ctx.label.name, len(libraries)))
        run_helper(
            ctx,
            "archive",
            {"compiler": compiler.arguments, "archiver": archiver, "sources": [file.path for file in sources], "output": archive.path},
            mnemonic = "WasmSystemArchive",
            inputs = sources + ctx.files.hdrs + compiler.inputs,
            outputs = [archive],
            execution_requirements = compiler.requirements,
            toolchain = "@bazel_tools//tools/cpp:toolchain_type",
        )
        libraries.append(cc_common.create_library_to_link(actions = ctx.actions, static_library = archive, **configuration))

    own = cc_common.create_linker_input(owner = ctx.label, libraries = depset(libraries))
    return [
        DefaultInfo(files = depset([library.static_library for library in libraries])),
        cc_common.merge_cc_infos(
            direct_cc_infos = [CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([own])))],
            cc_infos = [dep[CcInfo] for dep in ctx.attr.deps],
        ),
    ]

system_archive = rule(
    implementation = _system_archive_impl,
    attrs = HELPER_ATTR | {
        "batch": attr.int(default = 80, doc = "Files to an action."),
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "hdrs": attr.label_list(allow_files = True),
        "header_deps": attr.label_list(providers = [CcInfo], doc = "Headers and macros that only `srcs` see."),
        "includes": attr.string_list(),
        "srcs": attr.label_list(allow_files = [".c", ".cpp"], allow_empty = False),
    },
    fragments = ["cpp"],
    toolchains = use_cc_toolchain(),
)
