#include "wasm_rules/native/throw.h"

#include <stdio.h>

#include "wasm_rules/native/call.h"

// Reads what wasm_rules/libs/unwind/report.c has written, and returns whether the instance must end.
static bool read_report(wasm_native_instance* instance, uint32_t address) {
  const uint8_t* const report = wasm_native_memory(instance, address, 2 + UINT8_MAX);
  if (!report) return true;
  snprintf(instance->report, sizeof instance->report, "%.*s", report[1], (const char*)report + 2);
  instance->failure = WASM_NATIVE_TRAP_UNCAUGHT;
  return report[0];
}

wasm_native_status wasm_native_try(wasm_native_unwinding globals, wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values, bool nested) {
  // An import may call the module after it has asked to throw.
  const uint32_t pending = *globals.thrown, stack = *globals.stack;
  *globals.thrown = 0;
  wasm_native_run(instance, thunk, values, nested);
  const uint32_t code = *globals.thrown;
  *globals.thrown = pending;
  if (!code) return instance->failure;
  if (!instance->failure) {
    *instance->report = 0;
  } else if (instance->failure != WASM_NATIVE_TRAP_UNREACHABLE || read_report(instance, ~code) || !nested) {
    return instance->failure;
  }
  instance->failure = WASM_NATIVE_OK;
  instance->thrown = (int32_t)code;
  // The functions that were left early have not given back their frames.
  *globals.stack = stack;
  return WASM_NATIVE_THROWN;
}
