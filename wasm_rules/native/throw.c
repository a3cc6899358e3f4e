#include "wasm_rules/native/throw.h"

#include "wasm_rules/native/call.h"

typedef struct {
  wasm_native_value* values;
  wasm_native_thunk* thunk;
  wasm_native_unwinding globals;
  bool caught;
} attempt;

// A thunk, so that the globals are touched only by the thread that has the instance.
static void run_attempt(void* state, wasm_native_value* argument) {
  attempt* const self = (attempt*)argument;
  // An import may call the module after it has asked to throw.
  const uint32_t pending = *self->globals.thrown, stack = *self->globals.stack;
  *self->globals.thrown = 0;
  self->thunk(state, self->values);
  if (*self->globals.thrown) {
    self->caught = true;
    wasm_native_running()->thrown = (int32_t)*self->globals.thrown;
    // The functions that were left early have not given back their frames.
    *self->globals.stack = stack;
  }
  *self->globals.thrown = pending;
}

wasm_native_status wasm_native_try(wasm_native_instance* instance, wasm_native_unwinding globals, wasm_native_thunk* thunk, wasm_native_value* values) {
  attempt self = {values, thunk, globals, false};
  const wasm_native_status status = wasm_native_call(instance, run_attempt, (wasm_native_value*)&self);
  return !status && self.caught ? WASM_NATIVE_THROWN : status;
}
