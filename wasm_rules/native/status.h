#ifndef WASM_RULES_NATIVE_STATUS_H_
#define WASM_RULES_NATIVE_STATUS_H_

#include "wasm_rules/native/native.h"

// Describes the status that this thread has just got, with all that is known of it.
void wasm_native_report(wasm_native_status status, wasm_native_error* error);

#endif
