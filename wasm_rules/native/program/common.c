#define _GNU_SOURCE
#include "wasm_rules/native/program/common.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wasm_rules/native/call.h"

void wasm_native_fail(int code, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s: ", program_invocation_short_name);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(code);
}

void wasm_native_require(wasm_native_status status, const wasm_native_error* error) {
  if (status) wasm_native_fail(wasm_native_is_trap(status) ? kExitTrap : kExitFailure, "%s", error ? error->message : wasm_native_describe(status));
}

void wasm_native_call_or_fail(wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values) {
  const wasm_native_status status = wasm_native_call(instance, thunk, values);
  if (status) wasm_native_fail(kExitTrap, "%s", wasm_native_explain(instance, status));
}

wasm_native_value wasm_native_parse(const char* text, char type) {
  wasm_native_value value = {0};
  char* end;
  bool fits;
  errno = 0;
  if (type == 'f' || type == 'F') {
    const double number = type == 'f' ? (value.f32 = strtof(text, &end)) : (value.f64 = strtod(text, &end));
    fits = !errno || !isinf(number);
  } else {
    // Not base 0, in which 010 is eight.
    const long long number = strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
    fits = !errno && (type == 'I' || (number >= 0 && number <= UINT32_MAX));
    value = type == 'I' ? (wasm_native_value){.i64 = number} : (wasm_native_value){.i32 = (uint32_t)number};
  }
  if (!fits || end == text || *end || isspace((unsigned char)*text)) {
    const char* const name = type == 'i' ? "i32, from 0 to 4294967295" : type == 'I' ? "i64" : type == 'f' ? "f32" : "f64";
    wasm_native_fail(kExitUsage, "\"%s\" is not a value of type %s", text, name);
  }
  return value;
}

bool wasm_native_asks_for_help(const char* argument) { return !strcmp(argument, "--help") || !strcmp(argument, "-h"); }

int wasm_native_finish(void) {
  if (fflush(stdout) || ferror(stdout)) wasm_native_fail(kExitFailure, "cannot write the output: %m");
  return EXIT_SUCCESS;
}
