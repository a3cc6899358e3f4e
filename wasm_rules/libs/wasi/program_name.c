// Linked only if the program asks for its name, as err and warn do.

#include <errno.h>
#include <string.h>

#include "wasm_rules/libs/wasi/wasi.h"

char *__progname, *program_invocation_name;
extern char* program_invocation_short_name __attribute__((weak, alias("__progname")));

__attribute__((constructor(101))) static void read_program_name(void) {
  __wasi_size_t count;
  char** const arguments = read_strings(__wasi_args_sizes_get, __wasi_args_get, &count);
  program_invocation_name = count ? arguments[0] : "";
  char* const slash = strrchr(program_invocation_name, '/');
  __progname = slash ? slash + 1 : program_invocation_name;
}
