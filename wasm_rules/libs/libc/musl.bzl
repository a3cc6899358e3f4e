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

# More of libs:c, which fewer modules reach. Its threads and signals rest on //wasm_rules/libs/libc.
_EXTRAS = {
    "conf": "legacy",
    "crypt": "*",
    "legacy": "getpagesize valloc",
    "locale": "__mo_lookup bind_textdomain_codeset dcngettext iconv* pleval strfmon textdomain",
    "misc": "a64l getsubopt issetugid",
    "network": "dn_* ether gai_strerror h_errno hstrerror in6addr_* inet_* ns_parse proto",
    "sched": "sched_cpucount",
    "signal": "sig*set sighold sigignore siginterrupt sigismember signal sigpause sigprocmask sigrelse sigrt* sigwait*",
    "termios": "cf*",
    "thread": "default_attr pthread_*attr_* pthread_cleanup_push pthread_*concurrency pthread_equal pthread_self pthread_setcancel*",
}

# Those that libs:wasi and libs:no_host have the system calls for.
_POSIX = {
    "": "wasi-helpers",
    "conf": "*pathconf",
    "dirent": "alphasort scandir versionsort",
    "env": "clearenv getenv putenv secure_getenv setenv unsetenv",
    "exit": "_Exit at_quick_exit quick_exit",
    "fcntl": "creat fcntl open openat",
    "legacy": "err euidaccess ftw futimes lutimes",
    "linux": "utimes",
    "misc": "get_current_dir_name getopt* ioctl nftw realpath",
    "network": "herror",
    "signal": "psig*",
    "stat": "fstat fstatat futime* lstat mkdir mkdirat stat utimensat",
    "temp": "*",
    "thread": "thrd_sleep",
    "time": "clock_getres clock_gettime ftime gettimeofday nanosleep time timespec_get utime",
    "unistd": "_exit access chdir close dup* faccessat fdatasync fsync ftruncate getcwd isatty link* lseek posix_close pread* pwrite* read* " +
              "renameat rmdir sleep symlink* truncate unlink* usleep write*",
}

# Those that only libs:no_host has all the parts of, or a use for.
_UNHOSTED = {
    "conf": "confstr",
    "ipc": "ftok",
    "legacy": "getusershell utmpx",
    "misc": "fmtmsg lockf mntent",
    "network": "ent netname res_state serv",
    "passwd": "fgetgrent fgetpwent get*ent_a put*",
    "process": "posix_spawn_* posix_spawnattr_*",
    "regex": "glob",
    "time": "getdate",
}

_LEFT_OUT = [
    # In //wasm_rules/libs/builtins.
    "**/memcmp.c",
    "**/memcpy.c",
    "**/memmove.c",
    "**/memset.c",
    # Less exact twins of other files.
    "**/*_small.c",
    # In //wasm_rules/libs/posix.
    "**/pclose.c",
    "**/popen.c",
    "**/tmpfile.c",
    "**/tmpnam.c",
    # In //wasm_rules/libs/libc.
    "**/pthread_getattr_np.c",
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
    """Declares the archives and their headers."""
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
    _archive("extras", _EXTRAS)
    _archive("posix", _POSIX)
    _archive("unhosted", _UNHOSTED)
