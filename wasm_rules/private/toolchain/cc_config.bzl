"""Compiler flags for wasm32. A module's attributes arrive here as features; see transitions.bzl."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "action_config", "feature", "flag_group", "flag_set", "tool", "variable_with_value", "with_feature_set")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("//wasm_rules/private:wasm_features.bzl", "WASM_FEATURES", "cc_feature")
load(":headers.bzl", "HeadersInfo")
load(":profile_flags.bzl", "COLD_CUTOFF")

_CXX = [ACTION_NAMES.cpp_compile]
_COMPILE = [ACTION_NAMES.c_compile, ACTION_NAMES.preprocess_assemble] + _CXX
_ASSEMBLE = [ACTION_NAMES.assemble]

# The last that applies counts, so a library's choice comes after its module's.
_LEVELS = {"wasm_size_module": "-Oz", "wasm_fast": "-O3", "wasm_small": "-Os", "wasm_smallest": "-Oz"}

# A library's `includes` may be system headers, and clang would leave their code out of a profile.
_PROFILE_HEADERS = "-mllvm=-system-headers-coverage"

# A module has no shared memory, so each of these among a library's flags is followed by its opposite.
_THREAD_FLAGS = {"-matomics": "-mno-atomics", "-pthread": "-no-pthread"}

def _flags(flags, actions = _COMPILE, having = [], lacking = [], **kwargs):
    return flag_set(
        actions = actions,
        flag_groups = [flag_group(flags = flags, **kwargs)],
        with_features = [with_feature_set(features = having, not_features = lacking)],
    )

def _wasm_cc_config_impl(ctx):
    builtin_include = [file.dirname for file in ctx.files.builtin_headers if file.basename == "wasm_simd128.h"][0]

    defaults = feature(name = "default_compile_flags", enabled = True, flag_sets = [
        # The C++ library's headers wrap the C library's, so they come first.
        _flags(ctx.attr.cxx_headers[HeadersInfo].flags + ["-fno-threadsafe-statics"], actions = _CXX),
        _flags(["-fno-exceptions", "-include", ctx.file._no_exceptions.path], actions = _CXX, lacking = ["wasm_exceptions"]),
        # C too, or LTO would conclude that no exception passes through it.
        _flags(["-fexceptions", "-mllvm=-enable-emscripten-cxx-exceptions"], having = ["wasm_exceptions"]),
        _flags(["-nostdinc", "-idirafter" + builtin_include] + ctx.attr.libc_headers[HeadersInfo].flags + [
            "-mcpu=mvp",
            "--no-default-config",
            "-no-canonical-prefixes",
            "-fvisibility=hidden",
            "-fno-math-errno",
            # The link completes this lowering of setjmp, which needs no exception instruction.
            "-mllvm=-enable-emscripten-sjlj",
            # LTO would apply type-based aliasing across files, and break code that works when they are compiled apart.
            "-fno-strict-aliasing",
            # LTO sees into the allocator, where the compiler's beliefs about these do not hold.
            # They are the same for every file, because a difference would block inlining.
            "-fno-builtin-malloc",
            "-fno-builtin-calloc",
            "-fno-builtin-realloc",
            "-fno-builtin-free",
            "-fno-builtin-aligned_alloc",
            "-fno-builtin-memalign",
            # The same bytes in any directory, on any day.
            "-ffile-compilation-dir=.",
            "-fno-ident",
            "-Wno-builtin-macro-redefined",
            "-D__DATE__=\"redacted\"",
            "-D__TIME__=\"redacted\"",
            "-D__TIMESTAMP__=\"redacted\"",
        ]),
        _flags([flag for flag in ctx.attr.libc_headers[HeadersInfo].flags if flag.startswith("--target=")] + ["-mcpu=mvp", "--no-default-config"], actions = _ASSEMBLE),
        _flags(["-O1", "-g"], having = ["dbg"]),
        _flags(["-DNDEBUG"], lacking = ["dbg"]),
        _flags(["-flto"], lacking = ["dbg", "wasm_no_lto"]),
        _flags(["-O3"], lacking = ["dbg"]),
    ] + [_flags([flag], having = [name], lacking = ["dbg", "wasm_reference"]) for name, flag in _LEVELS.items()] + [
        _flags(["-fprofile-instr-generate", "-mllvm=-enable-name-compression=false", _PROFILE_HEADERS], having = ["wasm_counting"]),
        # Inlined into a hot caller, a cold function would be optimized for speed again.
        _flags(["-fno-inline-functions"], having = ["wasm_cold"], lacking = ["wasm_reference"]),
    ] + [_flags(["-m" + name], actions = _COMPILE + _ASSEMBLE, having = [cc_feature(name)]) for name in WASM_FEATURES])

    # Bazel turns this on, and gives the path, where a module has a `profile`. A function that has changed since is compiled as usual.
    profile = feature(name = "fdo_optimize", flag_sets = [_flags([
        "-fprofile-instr-use=%{fdo_profile_path}",
        "-Wno-profile-instr-out-of-date",
        "-Wno-profile-instr-unprofiled",
        "-mllvm=" + COLD_CUTOFF,
        _PROFILE_HEADERS,
    ], actions = [ACTION_NAMES.c_compile] + _CXX, expand_if_available = "fdo_profile_path")])

    user_flags = feature(name = "user_compile_flags", enabled = True, flag_sets = [flag_set(actions = _COMPILE + _ASSEMBLE, flag_groups = [flag_group(
        iterate_over = "user_compile_flags",
        expand_if_available = "user_compile_flags",
        flag_groups = [flag_group(flags = ["%{user_compile_flags}"])] + [
            flag_group(flags = [opposite], expand_if_equal = variable_with_value("user_compile_flags", flag))
            for flag, opposite in _THREAD_FLAGS.items()
        ],
    )])])

    switches = ["dbg", "opt", "wasm_cold", "wasm_counting", "wasm_exceptions", "wasm_no_lto", "wasm_reference"] + _LEVELS.keys() + [cc_feature(name) for name in WASM_FEATURES]
    tools = {action: ctx.file.clang for action in _COMPILE + _ASSEMBLE}
    tools[ACTION_NAMES.cpp_link_static_library] = ctx.file.ar
    tools[ACTION_NAMES.cpp_link_executable] = ctx.file.wasm_ld

    def implied(action):
        if action == ACTION_NAMES.cpp_link_static_library:
            return ["archiver_flags", "linker_param_file"]
        return []

    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "wasm32",
        compiler = "clang",
        target_cpu = "wasm32",
        target_libc = "musl",
        target_system_name = "wasm32-unknown-unknown",
        features = [defaults, profile] + [feature(name = name) for name in switches] + [user_flags],
        action_configs = [
            action_config(action_name = action, enabled = True, tools = [tool(tool = file, execution_requirements = ctx.attr.requirements)], implies = implied(action))
            for action, file in tools.items()
        ],
    )

wasm_cc_config = rule(
    implementation = _wasm_cc_config_impl,
    attrs = {
        "ar": attr.label(allow_single_file = True),
        "builtin_headers": attr.label(),
        "clang": attr.label(allow_single_file = True),
        "cxx_headers": attr.label(providers = [HeadersInfo]),
        "libc_headers": attr.label(providers = [HeadersInfo]),
        "requirements": attr.string_list(),
        "wasm_ld": attr.label(allow_single_file = True),
        "_no_exceptions": attr.label(allow_single_file = True, default = ":no_exceptions.h"),
    },
)
