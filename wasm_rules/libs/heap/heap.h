// The memory that an allocator may use.
#ifndef WASM_RULES_LIBS_HEAP_HEAP_H_
#define WASM_RULES_LIBS_HEAP_HEAP_H_

#include <stdbool.h>
#include <stdint.h>

#define HEAP_PAGE_SIZE UINT64_C(65536)

extern uint8_t __heap_base[];  // From the linker: the end of data and stack, aligned to 16.

// How much at __heap_base is not the allocator's: 0, or a component's input and output. It is a multiple of 16.
uint32_t __wasm_heap_reserved(void);

static inline uintptr_t heap_start(void) { return (uintptr_t)__heap_base + __wasm_heap_reserved(); }

static inline uint64_t heap_end(void) { return __builtin_wasm_memory_size(0) * HEAP_PAGE_SIZE; }

// Tries to move heap_end() up to `end`. wasm_module links the version that
// can only when `max_memory` allows, so that other modules hold no memory.grow.
bool __wasm_heap_grow(uint64_t end);

// Sets errno, if the module has one.
void __wasm_set_errno(int error);

#endif
