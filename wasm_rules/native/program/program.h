// The three kinds of `main` that a wasm_native_binary can have.
#ifndef WASM_RULES_NATIVE_PROGRAM_PROGRAM_H_
#define WASM_RULES_NATIVE_PROGRAM_PROGRAM_H_

#include "wasm_rules/native/component.h"

typedef struct {
  const char* name;
  const char *parameters, *results;  // A letter for each, as for wasm_native_parse.
  const char* help;
  wasm_native_thunk* call;
} wasm_native_export;

// PROGRAM [-u KEY=VALUE]... <INPUT >OUTPUT
int wasm_native_component_main(const wasm_native_component* component, int argc, char** argv);

// PROGRAM EXPORT [ARGUMENT]... The exports end with one that has no name.
int wasm_native_exports_main(const wasm_native_module* module, const void* imports, const wasm_native_export* exports, int argc, char** argv);

// Calls `_start` or `main`, with zero for any argument, and returns the exit code.
int wasm_native_command_main(const wasm_native_module* module, const void* imports, wasm_native_thunk* entry);

#endif
