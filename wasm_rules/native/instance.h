// An instance of a translated module, as the generated bindings see it. Each is one mapping:
//
//   guard | stack reserve | call stack | wasm_native_instance | wasm2c's state | linear memory | guard
//
// wasm2c's state ends where the memory starts, so the one pointer that every function
// takes also gives the memory's address and the stack's limit.
#ifndef WASM_RULES_NATIVE_INSTANCE_H_
#define WASM_RULES_NATIVE_INSTANCE_H_

#if !defined(__x86_64__) || !defined(__linux__)
#error "wasm_native_binary and wasm_native_library build only for Linux on x86-64."
#endif

#include "wasm_rules/native/native.h"

enum { kWasmNativeCallStack = 8 << 20 };

typedef union {
  uint32_t i32;
  int64_t i64;
  float f32;
  double f64;
} wasm_native_value;

// Calls a function of the module. The values hold the arguments, and the first takes the result.
typedef void wasm_native_thunk(void* state, wasm_native_value* values);

struct wasm_native_instance;

// Runs a thunk in an instance that this thread has taken.
typedef wasm_native_status wasm_native_runner(struct wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values, bool nested);

typedef struct {
  size_t state_size, imports_size;
  uint64_t max_memory;
  bool guard_pages;
  wasm_native_thunk* instantiate;
  wasm_native_thunk* release;
  bool (*overflowed)(void* state);  // Whether the C stack has. NULL if the module has no frames there.
  wasm_native_runner* run;          // wasm_native_run, unless a throw can reach the host.
} wasm_native_module;

typedef struct wasm_native_instance {
  const wasm_native_module* module;
  void* state;
  uint8_t *mapping, *memory, *end;
  uint64_t memory_size;
  uint32_t input_size;  // Of a component's last render.
  int32_t thrown;       // The code of the last call that gave WASM_NATIVE_THROWN.
  char report[256];     // Describes the last longjmp, exception or call through a bad pointer.
  wasm_native_status failure;
  _Atomic bool busy;
  max_align_t imports[];  // A copy of the host's.
} wasm_native_instance;

wasm_native_status wasm_native_new(const wasm_native_module* module, const void* imports, wasm_native_instance** result);
void wasm_native_free(wasm_native_instance* instance);

// As wasm_native_describe, for the status of the instance's last call.
const char* wasm_native_explain(const wasm_native_instance* instance, wasm_native_status status);

// Returns NULL unless all of the range is in memory.
void* wasm_native_memory(wasm_native_instance* instance, uint32_t address, size_t size);

#endif
