// What the kinds of `main` share.
#ifndef WASM_RULES_NATIVE_PROGRAM_COMMON_H_
#define WASM_RULES_NATIVE_PROGRAM_COMMON_H_

#include "wasm_rules/native/instance.h"

enum { kExitFailure = 1, kExitUsage = 2, kExitTrap = 70 };

// Prints a line after the program's name, and exits.
_Noreturn __attribute__((format(printf, 2, 3))) void wasm_native_fail(int code, const char* format, ...);

// Exits unless the status is WASM_NATIVE_OK. Without an error, the message is the status's own.
void wasm_native_require(wasm_native_status status, const wasm_native_error* error);
void wasm_native_call_or_fail(wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values);

// Reads a number, or exits. The type is i for i32, I for i64, f for f32 or F for f64.
wasm_native_value wasm_native_parse(const char* text, char type);

bool wasm_native_asks_for_help(const char* argument);

// Flushes standard output, and returns the exit code.
int wasm_native_finish(void);

#endif
