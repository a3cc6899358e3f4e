// Compiled without LTO and without guard.h: the compiler must go on believing that wasm_throw
// does not return, though here it does, to the test that the link puts after the call.

#include "wasm_rules/libs/guard/unwind.h"
#include "wasm_rules/libs/unwind/flag.h"

static int depth;

int wasm_guard_land(void (*work)(void*), void* argument) {
  int stack, code;
  GET(__stack_pointer, stack);
  ++depth;
  work(argument);
  --depth;
  // The functions that were left early have not given back their frames.
  SET(__stack_pointer, stack);
  GET(__wasm_thrown, code);
  SET(__wasm_thrown, 0);
  return code;
}

// A module with jumps or exceptions has another.
__attribute__((weak)) void wasm_guard_pass_on(int code) { (void)code; }

void wasm_throw(int code) {
  if (!depth || !code) __builtin_trap();
  SET(__wasm_thrown, code);
}
