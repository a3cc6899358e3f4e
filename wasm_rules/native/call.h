// The passages between the host's code and a module's.
#ifndef WASM_RULES_NATIVE_CALL_H_
#define WASM_RULES_NATIVE_CALL_H_

#include "wasm_rules/native/instance.h"

// Runs a thunk on the instance's own stack, in WebAssembly's floating-point mode.
wasm_native_status wasm_native_call(wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values);

// The instance whose code this thread is in. NULL while it is in the host's, imports included.
wasm_native_instance* wasm_native_running(void);

wasm_native_runner wasm_native_run;

// Ends the running call, and the instance.
_Noreturn void wasm_native_trap(wasm_native_status status);

// The same, for a call through a bad pointer. The caller's name may be NULL.
_Noreturn void wasm_native_trap_bad_call(const char* caller);

// These surround each call of an import.
typedef struct wasm_native_frame wasm_native_frame;
wasm_native_frame* wasm_native_leave(void);
void wasm_native_resume(wasm_native_frame* frame);

#endif
