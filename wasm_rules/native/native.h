// What the headers of all wasm_native_library targets share. docs/native.md is the manual.
#ifndef WASM_RULES_NATIVE_NATIVE_H_
#define WASM_RULES_NATIVE_NATIVE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  WASM_NATIVE_OK,

  // After these, an instance can go on.
  WASM_NATIVE_REJECTED,
  WASM_NATIVE_INPUT_TOO_LONG,
  WASM_NATIVE_INPUT_NOT_UTF8,
  WASM_NATIVE_BUSY,
  WASM_NATIVE_MISSING_IMPORT,
  WASM_NATIVE_NO_MEMORY,

  // After these, it can only be freed.
  WASM_NATIVE_TRAP_OUT_OF_BOUNDS,
  WASM_NATIVE_TRAP_STACK_EXHAUSTED,
  WASM_NATIVE_TRAP_UNREACHABLE,
  WASM_NATIVE_TRAP_ARITHMETIC,
  WASM_NATIVE_TRAP_INDIRECT_CALL,
  WASM_NATIVE_TRAP_STOPPED,
  WASM_NATIVE_TRAP_BROKEN_CONTRACT,
  WASM_NATIVE_TRAP_EARLIER,

  // After these too, it can go on.
  WASM_NATIVE_THROWN,
  WASM_NATIVE_OUT_OF_RANGE,

  // After these too, it can only be freed.
  WASM_NATIVE_TRAP_STACK_OVERFLOW,
  WASM_NATIVE_TRAP_UNCAUGHT,
} wasm_native_status;

static inline bool wasm_native_is_trap(wasm_native_status status) {
  return (status >= WASM_NATIVE_TRAP_OUT_OF_BOUNDS && status <= WASM_NATIVE_TRAP_EARLIER) || status >= WASM_NATIVE_TRAP_STACK_OVERFLOW;
}

// Says what a status means, in a static string.
const char* wasm_native_describe(wasm_native_status status);

// Why a component gave no output.
typedef struct {
  // With WASM_NATIVE_REJECTED: a PREFIX_REJECT_ constant, its name, and where in the input the cause lies.
  // Otherwise 0, NULL and 0.
  int rejection;
  const char* rejection_name;
  uint32_t offset;

  char message[256];
} wasm_native_error;

// Bytes that the caller owns, and passes to free().
typedef struct {
  uint8_t* data;
  size_t size;
} wasm_native_buffer;

// Bytes in an instance's memory.
typedef struct {
  const uint8_t* data;
  size_t size;
} wasm_native_view;

// For a SIGSEGV handler that is installed after the first instance is made. Pass on its siginfo_t
// and its context. If the result is true, the fault was a module's trap: return from the handler.
bool wasm_native_handle_fault(const void* info, void* context);

#ifdef __cplusplus
}
#endif

#endif
