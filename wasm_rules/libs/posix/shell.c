// There is no shell, which standard C allows.

#include <stdio.h>
#include <stdlib.h>

#include "wasm_rules/libs/libc/fail.h"

int system(const char* command) { return command ? fail(ENOSYS) : 0; }
FILE* popen(const char*, const char*) { return fail_with_null(ENOSYS); }
int pclose(FILE*) { return fail(ECHILD); }
