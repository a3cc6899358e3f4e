"""The sources of the system libraries. Each folder's targets come from a macro in //wasm_rules/libs."""

load("//wasm_rules/private/fetch:conda.bzl", "unpack_conda_packages")
load(":pins.bzl", "SYSTEM_SOURCES")

_PACKAGES = {
    "compiler-rt": Label("//wasm_rules/libs/builtins:compiler_rt.bzl"),
    "cxx": Label("//wasm_rules/libs/cxx:libcxx.bzl"),
    "musl": Label("//wasm_rules/libs/libc:musl.bzl"),
    "sse": Label("//wasm_rules/libs/sse:sse.bzl"),
}

_ROOT_BUILD = """\
load("@rules_license//rules:license.bzl", "license")

license(
    name = "license",
    package_name = "Emscripten (SSE headers, and changes to musl and libc++)",
    license_text = "LICENSE",
    visibility = ["//visibility:public"],
)
"""

# Emscripten's musl includes these, and without threads needs only a few names from them.
_SHIMS = ["em_task_queue.h", "emscripten/console.h", "emscripten/threading.h", "thread_mailbox.h", "threading_internal.h"]
_SHIM = """\
int emscripten_futex_wake(volatile void*, int);
typedef struct em_task_queue em_task_queue;
typedef struct thread_profiler_block thread_profiler_block;
"""

def _lay_out_musl(ctx, system):
    ctx.rename(system + "/lib/libc/musl", "musl")
    include = ctx.path("musl/include")
    bits = include.get_child("bits")

    # One include folder, as `make install-headers` would lay it out.
    for arch in ("generic", "emscripten"):
        for header in ctx.path("musl/arch/{}/bits".format(arch)).readdir():
            ctx.delete(bits.get_child(header.basename))
            ctx.rename(header, bits.get_child(header.basename))
    ctx.rename(system + "/include/wasi", include.get_child("wasi"))

    # The headers choose their wasm32 layouts by __EMSCRIPTEN__. Users' code must not see that
    # macro, or it would take the paths that call Emscripten's JavaScript runtime.
    for header in include.readdir() + bits.readdir():
        if header.basename.endswith(".h"):
            ctx.file(header, ctx.read(header).replace("__EMSCRIPTEN__", "__wasm__"), executable = False)

    # Emscripten's smaller strtol takes a bare "0x" for a number.
    strtol = ctx.path("musl/src/stdlib/strtol.c")
    ctx.file(strtol, ctx.read(strtol).replace("#ifdef __EMSCRIPTEN__", "#if 0"), executable = False)

    ctx.rename(system + "/lib/libc/wasi-helpers.c", "musl/src/wasi-helpers.c")
    ctx.rename(system + "/lib/libc/compat/strtol_l.c", "musl/src/stdlib/strtol_l.c")
    for name in _SHIMS:
        ctx.file("musl/shims/" + name, _SHIM, executable = False)

def _system_sources_impl(ctx):
    unpack_conda_packages(ctx, packages = SYSTEM_SOURCES.packages, output = "packages")
    root = "packages/" + SYSTEM_SOURCES.root
    system = root + "/system"
    _lay_out_musl(ctx, system)
    for header in ctx.path(system + "/include/compat").readdir():
        if header.basename.endswith("intrin.h"):
            ctx.rename(header, "sse/" + header.basename)
    ctx.rename(system + "/lib/compiler-rt", "compiler-rt")
    ctx.rename(system + "/lib/libcxx", "cxx")
    ctx.rename(system + "/lib/libcxxabi", "cxx/abi")
    ctx.template("cxx/include/__config_site", Label("//wasm_rules/libs/cxx:config_site.h"), executable = False)
    ctx.rename(root + "/LICENSE", "LICENSE")
    ctx.delete("packages")

    ctx.file("BUILD.bazel", _ROOT_BUILD)
    for folder, macro in _PACKAGES.items():
        ctx.file(folder + "/BUILD.bazel", "load(\"{}\", \"targets\")\n\ntargets()\n".format(macro))
    return ctx.repo_metadata(reproducible = True)

system_sources_repository = repository_rule(implementation = _system_sources_impl)
