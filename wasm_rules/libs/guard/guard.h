// A non-local exit that is smaller than setjmp, for libraries that report errors by longjmp.
//
//   static void on_error(void) { wasm_throw(MY_ERROR); }
//   int code = wasm_guard(work, &state);  // 0, or the code that was thrown
//
// In a module, a throw sets a flag and returns, and the link adds a test of that flag after each
// call that may lead to a throw. A native build uses longjmp. One thread only.
#ifndef WASM_RULES_LIBS_GUARD_GUARD_H_
#define WASM_RULES_LIBS_GUARD_GUARD_H_

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Calls `work`, and returns 0 or the code of a throw. Calls may nest.
int wasm_try(void (*work)(void*), void* argument);

// Leaves the innermost wasm_try. It traps if there is none, or if the code is 0.
__attribute__((noreturn)) void wasm_throw(int code);

// As wasm_try, and then frees each block that `work` took from the functions below and still holds.
int wasm_guard(void (*work)(void*), void* argument);

// These never return NULL: they throw WASM_GUARD_OUT_OF_MEMORY.
enum { WASM_GUARD_OUT_OF_MEMORY = -1 };
void* wasm_guard_malloc(size_t size);
void* wasm_guard_calloc(size_t count, size_t size);
void* wasm_guard_realloc(void* pointer, size_t size);
void wasm_guard_free(void* pointer);

#ifdef __cplusplus
}
#endif

#endif
