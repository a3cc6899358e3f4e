#include "wasm_rules/libs/heap/heap.h"

bool __wasm_heap_grow(uint64_t end) {
  const uint64_t pages = (end - heap_end() + HEAP_PAGE_SIZE - 1) / HEAP_PAGE_SIZE;
  return __builtin_wasm_memory_grow(0, (uintptr_t)pages) != UINTPTR_MAX;
}
