// What a host gives a program, and takes from it: a name, an environment, entropy and an exit code.

#include <sys/random.h>
#include <unistd.h>
#include <wasi/api.h>

#include "wasm_rules/libs/libc/fail.h"

char* __progname = "";
extern char* program_invocation_name __attribute__((weak, alias("__progname")));
extern char* program_invocation_short_name __attribute__((weak, alias("__progname")));

// It starts empty, and setenv adds to it.
char** __environ = (char*[]){NULL};
extern char** environ __attribute__((weak, alias("__environ")));

int getentropy(void*, size_t) { return fail(ENOSYS); }
ssize_t getrandom(void*, size_t, unsigned) { return fail(ENOSYS); }

_Noreturn void __wasi_proc_exit(__wasi_exitcode_t) { __builtin_trap(); }
