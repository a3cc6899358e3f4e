// A module that does, on request, each thing that its host must survive.

#include <stdint.h>

uint32_t visit(uint32_t value);
__attribute__((import_module("1 \"odd\""), import_name("*/ ?\?/"))) double scale(float a, int64_t b);

uint32_t counter = 41;

uint32_t next(void) { return ++counter; }
uint32_t load(const volatile uint32_t* address) { return *address; }
void load_and_drop(const volatile uint32_t* address) { (void)*address; }
void fill(uint8_t* address, uint32_t size) { __builtin_memset(address, 1, size); }
uint32_t grow(uint32_t pages) { return __builtin_wasm_memory_grow(0, pages); }
uint32_t divide(uint32_t a, uint32_t b) { return a / b; }
void fail(void) { __builtin_trap(); }
void call(void (*function)(void)) { function(); }

// This has no frame in memory, so only the call stack bounds it.
__attribute__((noinline)) uint32_t recurse(uint32_t depth) {
  const uint32_t below = depth ? recurse(depth - 1) : 0;
  *(volatile uint32_t*)&counter = below;
  return below + 1;
}

void use_stack(uint32_t size) { *(volatile char*)__builtin_alloca(size) = 1; }

uint32_t call_host(uint32_t value) { return visit(value) + 1; }
double half_after_host(double value) { return visit(0), value / 2; }
__attribute__((export_name("odd-name */ \"?\?/"))) double odd(float a, int64_t b) { return scale(a, b); }
