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

def _replace(ctx, path, old, new, count = -1):
    ctx.file(path, ctx.read(path).replace(old, new, count), executable = False)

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
            _replace(ctx, header, "__EMSCRIPTEN__", "__wasm__")

    # Clang lowers only the standard names. With no signals, the others mean the same.
    setjmp = include.get_child("setjmp.h")
    ctx.file(setjmp, ctx.read(setjmp).replace("#define setjmp setjmp", "#define setjmp setjmp\n#define _setjmp setjmp\n#define _longjmp longjmp"), executable = False)

    # Emscripten's smaller strtol takes a bare "0x" for a number.
    _replace(ctx, "musl/src/stdlib/strtol.c", "#ifdef __EMSCRIPTEN__", "#if 0")

    # See wasm_rules/libs/libc/destructor.c.
    _replace(ctx, "musl/src/exit/atexit.c", "func(arg);", "void __call_destructor(void (*)(void *), void *); __call_destructor(func, arg);")

    # LTO drops the stores to a plain variable that nothing reads, but not those to a thread-local one.
    _replace(ctx, "musl/src/errno/__errno_location.c", "_Thread_local ", "")

    ctx.rename(system + "/lib/libc/wasi-helpers.c", "musl/src/wasi-helpers.c")
    ctx.rename(system + "/lib/libc/compat/strtol_l.c", "musl/src/stdlib/strtol_l.c")
    for name in _SHIMS:
        ctx.file("musl/shims/" + name, _SHIM, executable = False)

def _fit_libcxx_to_one_thread(ctx):
    # These keep their plain counters, so that only code that uses a lock pays for one.
    for path in ["include/ios", "src/include/atomic_support.h", "src/ios.cpp", "src/random_shuffle.cpp", "src/system_error.cpp"]:
        _replace(ctx, "cxx/" + path, "_LIBCPP_HAS_NO_THREADS", "__wasm__")
    _replace(ctx, "cxx/include/__memory/shared_ptr.h", "_LIBCPP_HAS_NO_THREADS", "__wasm__", count = 4)

    # An atomic, latch or semaphore that is not ready never will be, so a wait with no limit needs no clock.
    start = "  auto const __start = "
    _replace(ctx, "cxx/include/__thread/poll_with_backoff.h", start, "  if (__poll()) return true;\n  if (!__max_elapsed.count()) __builtin_trap();\n" + start)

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
    _fit_libcxx_to_one_thread(ctx)
    _replace(ctx, "cxx/src/random.cpp", "<sys/random.h>", "<unistd.h>")  # Where musl has getentropy.
    ctx.rename(root + "/LICENSE", "LICENSE")
    ctx.delete("packages")

    ctx.file("BUILD.bazel", _ROOT_BUILD)
    for folder, macro in _PACKAGES.items():
        ctx.file(folder + "/BUILD.bazel", "load(\"{}\", \"targets\")\n\ntargets()\n".format(macro))
    return ctx.repo_metadata(reproducible = True)

system_sources_repository = repository_rule(implementation = _system_sources_impl)
