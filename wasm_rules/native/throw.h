// A wasm_throw, a longjmp or a C++ exception on its way through the host.
#ifndef WASM_RULES_NATIVE_THROW_H_
#define WASM_RULES_NATIVE_THROW_H_

#include "wasm_rules/native/instance.h"

// Two globals of the module.
typedef struct {
  volatile uint32_t* thrown;  // The code in flight, or 0.
  volatile uint32_t* stack;   // The C stack pointer.
} wasm_native_unwinding;

// As wasm_native_run, but a throw that leaves a nested call ends there, as WASM_NATIVE_THROWN.
wasm_native_status wasm_native_try(wasm_native_unwinding globals, wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values, bool nested);

#endif
