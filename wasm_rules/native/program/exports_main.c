#define _GNU_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "wasm_rules/native/program/common.h"
#include "wasm_rules/native/program/program.h"

static void print_help(FILE* stream, const wasm_native_export* exports) {
  fprintf(stream, "usage: %s EXPORT [ARGUMENT]...\n", program_invocation_short_name);
  for (; exports->name; ++exports) fprintf(stream, "  %s %s\n", exports->name, exports->help);
}

static void print_value(wasm_native_value value, char type) {
  if (type == 'i') printf("%" PRIu32 "\n", value.i32);
  if (type == 'I') printf("%" PRId64 "\n", value.i64);
  if (type == 'f') printf("%.9g\n", (double)value.f32);
  if (type == 'F') printf("%.17g\n", value.f64);
}

int wasm_native_exports_main(const wasm_native_module* module, const void* imports, const wasm_native_export* exports, int argc, char** argv) {
  if (argc < 2) {
    print_help(stderr, exports);
    return kExitUsage;
  }
  const wasm_native_export* export = exports;
  while (export->name && strcmp(export->name, argv[1])) ++export;
  if (!export->name) {
    if (!wasm_native_asks_for_help(argv[1])) wasm_native_fail(kExitUsage, "there is no export \"%s\"; --help lists them", argv[1]);
    print_help(stdout, exports);
    return wasm_native_finish();
  }

  const int count = (int)strlen(export->parameters);
  if (argc - 2 != count) wasm_native_fail(kExitUsage, "%s is %s, so it takes %d arguments, not %d", export->name, export->help, count, argc - 2);
  wasm_native_value values[count + 1];
  for (int i = 0; i < count; ++i) values[i] = wasm_native_parse(argv[i + 2], export->parameters[i]);

  wasm_native_instance* instance;
  wasm_native_require(wasm_native_new(module, imports, &instance), NULL);
  wasm_native_call_or_fail(instance, export->call, values);
  if (*export->results) print_value(values[0], *export->results);
  return wasm_native_finish();
}
