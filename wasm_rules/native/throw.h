// A wasm_throw on its way through the host, for the bindings of a module in which an import may lie between it and its wasm_try.
#ifndef WASM_RULES_NATIVE_THROW_H_
#define WASM_RULES_NATIVE_THROW_H_

#include "wasm_rules/native/instance.h"

// Two globals of the module.
typedef struct {
  uint32_t* thrown;  // The code in flight, or 0.
  uint32_t* stack;   // The C stack pointer.
} wasm_native_unwinding;

// As wasm_native_call, but a throw that leaves the thunk ends there, as WASM_NATIVE_THROWN.
wasm_native_status wasm_native_try(wasm_native_instance* instance, wasm_native_unwinding globals, wasm_native_thunk* thunk, wasm_native_value* values);

#endif
