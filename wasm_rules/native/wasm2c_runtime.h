// wabt's runtime interface, under names of our own, so that a program may link wabt's runtime too.
// That one keeps a single trap target for a thread, and takes over SIGSEGV.
#ifndef WASM_RULES_NATIVE_WASM2C_RUNTIME_H_
#define WASM_RULES_NATIVE_WASM2C_RUNTIME_H_

#define wasm_rt_allocate_funcref_table wasm_native_rt_allocate_funcref_table
#define wasm_rt_allocate_memory wasm_native_rt_allocate_memory
#define wasm_rt_free_funcref_table wasm_native_rt_free_funcref_table
#define wasm_rt_free_memory wasm_native_rt_free_memory
#define wasm_rt_grow_memory wasm_native_rt_grow_memory
#define wasm_rt_is_initialized wasm_native_rt_is_initialized
#define wasm_rt_trap wasm_native_rt_trap

#include <wasm-rt.h>

#include "wasm_rules/native/call.h"

#endif
