// What guard.c needs of a module or of a native build.
#ifndef WASM_RULES_LIBS_GUARD_UNWIND_H_
#define WASM_RULES_LIBS_GUARD_UNWIND_H_

// Calls `work`, and returns 0 or the code of whatever has left it early.
int wasm_guard_land(void (*work)(void*), void* argument);

// Goes on unwinding if that was a jump or an exception, and no wasm_throw.
void wasm_guard_pass_on(int code);

#endif
