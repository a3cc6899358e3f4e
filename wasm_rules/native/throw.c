#include "wasm_rules/native/throw.h"

#include <stdio.h>

wasm_native_entry wasm_native_watch_throws(wasm_native_instance* instance) {
  if (!instance->module->unwinding) return (wasm_native_entry){0};
  const wasm_native_unwinding globals = instance->module->unwinding(instance->state);
  // An import may call the module after it has asked to throw.
  const wasm_native_entry entry = {*globals.thrown, *globals.stack};
  *globals.thrown = 0;
  return entry;
}

// Reads what wasm_rules/libs/unwind/report.c has written, and returns whether the instance must end.
static bool read_report(wasm_native_instance* instance, uint32_t address) {
  const uint8_t* const report = wasm_native_memory(instance, address, 2 + UINT8_MAX);
  if (!report) return true;
  snprintf(instance->report, sizeof instance->report, "%.*s", report[1], (const char*)report + 2);
  instance->failure = WASM_NATIVE_TRAP_UNCAUGHT;
  return report[0];
}

wasm_native_status wasm_native_land(wasm_native_instance* instance, wasm_native_entry entry, bool nested) {
  if (!instance->module->unwinding) return instance->failure;
  const wasm_native_unwinding globals = instance->module->unwinding(instance->state);
  const uint32_t code = *globals.thrown;
  *globals.thrown = entry.thrown;
  if (!code) return instance->failure;
  if (!instance->failure) {
    *instance->report = 0;
  } else if (instance->failure != WASM_NATIVE_TRAP_UNREACHABLE || read_report(instance, ~code) || !nested) {
    return instance->failure;
  }
  instance->failure = WASM_NATIVE_OK;
  instance->thrown = (int32_t)code;
  // The functions that were left early have not given back their frames.
  *globals.stack = entry.stack;
  return WASM_NATIVE_THROWN;
}
