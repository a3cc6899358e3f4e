"""The targets of `@wasm_c_system_sources//musl`."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")
load("@rules_license//rules:license.bzl", "license")
load("//wasm_rules/private:system_archive.bzl", "system_archive")
load("//wasm_rules/private/toolchain:headers.bzl", "toolchain_headers")

_PUBLIC = ["//visibility:public"]

# By folder. Whatever these need of a host stays undefined, and fails the link if a module reaches it.
_LIBC = {
    "complex": "*",
    "ctype": "*",
    "errno": "*",
    "exit": "atexit",
    "fenv": "*",
    "internal": "floatscan intscan libc shgetc syscall_ret",
    "locale": "__lctrans c_locale duplocale freelocale langinfo localeconv newlocale setlocale strcoll strtod_l strxfrm uselocale wcscoll wcsxfrm",
    "math": "*",
    "misc": "basename dirname ffs*",
    "multibyte": "*",
    "network": "hton* ntoh*",
    "prng": "*",
    "regex": "fnmatch reg* tre-mem",
    "search": "*",
    "stdio": "*",
    "stdlib": "*",
    "string": "*",
    "time": "__*_to_* asctime* ctime* difftime gmtime* localtime* mktime strftime strptime timegm wcsftime",
}

# Those that //wasm_rules/libs/wasi has the system calls for.
_POSIX = {
    "": "wasi-helpers",
    "dirent": "alphasort scandir",
    "env": "clearenv getenv putenv setenv unsetenv",
    "exit": "_Exit at_quick_exit exit quick_exit",
    "fcntl": "creat fcntl open openat",
    "misc": "getopt*",
    "stat": "fstat fstatat lstat mkdir mkdirat stat",
    "time": "clock_gettime gettimeofday nanosleep time timespec_get",
    "unistd": "_exit access close faccessat fsync ftruncate isatty lseek pread pwrite read readv renameat rmdir sleep unlink unlinkat usleep write writev",
}

_LEFT_OUT = [
    # In //wasm_rules/libs/builtins.
    "**/memcmp.c",
    "**/memcpy.c",
    "**/memmove.c",
    "**/memset.c",
    # Less exact twins of other files.
    "**/*_small.c",
    # They start processes.
    "**/pclose.c",
    "**/popen.c",
]

def _archive(name, folders):
    patterns = ["/".join(["src", folder, file]).replace("//", "/") + ".c" for folder, files in folders.items() for file in files.split(" ")]
    system_archive(
        name = name,
        srcs = native.glob(patterns, exclude = _LEFT_OUT),
        applicable_licenses = [":license", "//:license"],
        # musl's own allocations go to whichever allocator the module has.
        copts = ["-std=c99", "-fno-builtin"] + ["-D__libc_{0}={0}".format(function) for function in ("malloc", "calloc", "realloc", "free")],
        features = ["wasm_small"],
        header_deps = [":internal_headers"],
        visibility = _PUBLIC,
    )

# buildifier: disable=unnamed-macro
def targets():
    """Declares `musl`, `posix` and their headers."""
    license(name = "license", package_name = "musl 1.2.5", license_text = "COPYRIGHT")
    toolchain_headers(
        name = "headers",
        srcs = native.glob(["include/**/*.h"]),
        flags = ["--target=wasm32-unknown-unknown"],
        folders = ["include"],
        visibility = _PUBLIC,
    )
    cc_library(
        name = "internal_headers",
        defines = ["_XOPEN_SOURCE=700", "__EMSCRIPTEN__"],
        includes = ["arch/emscripten", "arch/generic", "src/include", "src/internal", "src/time", "shims"],
        textual_hdrs = native.glob(["arch/emscripten/*.h", "arch/generic/*.h", "shims/**", "src/**/*.h"]),
        visibility = _PUBLIC,
    )
    _archive("musl", _LIBC)
    _archive("posix", _POSIX)
