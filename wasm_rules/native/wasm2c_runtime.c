#include "wasm_rules/native/wasm2c_runtime.h"

#include <sys/mman.h>

bool wasm_rt_is_initialized(void) { return true; }

void wasm_rt_trap(wasm_rt_trap_t trap) {
  switch (trap) {
    case WASM_RT_TRAP_OOB: wasm_native_trap(WASM_NATIVE_TRAP_OUT_OF_BOUNDS);
    case WASM_RT_TRAP_EXHAUSTION: wasm_native_trap(WASM_NATIVE_TRAP_STACK_EXHAUSTED);
    case WASM_RT_TRAP_DIV_BY_ZERO:
    case WASM_RT_TRAP_INT_OVERFLOW:
    case WASM_RT_TRAP_INVALID_CONVERSION: wasm_native_trap(WASM_NATIVE_TRAP_ARITHMETIC);
    default: wasm_native_trap(WASM_NATIVE_TRAP_UNREACHABLE);
  }
}

static const uint64_t kCannotGrow = UINT64_MAX;

uint64_t wasm_rt_grow_memory(wasm_rt_memory_t* memory, uint64_t pages) {
  const uint64_t before = memory->pages, more = pages * memory->page_size;
  if (pages > memory->max_pages - before || mprotect(memory->data + memory->size, more, PROT_READ | PROT_WRITE)) return kCannotGrow;
  memory->pages += pages;
  wasm_native_running()->memory_size = memory->size += more;
  return before;
}

void wasm_rt_allocate_memory(wasm_rt_memory_t* memory, uint64_t pages, uint64_t max_pages, bool is64, uint32_t page_size) {
  *memory = (wasm_rt_memory_t){.data = wasm_native_running()->memory, .page_size = page_size, .max_pages = max_pages, .is64 = is64};
  if (wasm_rt_grow_memory(memory, pages) == kCannotGrow) wasm_native_trap(WASM_NATIVE_NO_MEMORY);
}

// It goes with the instance's mapping.
void wasm_rt_free_memory(wasm_rt_memory_t* memory) { (void)memory; }

void wasm_rt_allocate_funcref_table(wasm_rt_funcref_table_t* table, uint32_t size, uint32_t max_size) {
  *table = (wasm_rt_funcref_table_t){.data = calloc(size, sizeof *table->data), .max_size = max_size, .size = size};
  if (size && !table->data) wasm_native_trap(WASM_NATIVE_NO_MEMORY);
}

void wasm_rt_free_funcref_table(wasm_rt_funcref_table_t* table) { free(table->data); }
