// Each way in which a module could take its host down with it.

#include <stdint.h>

#define APART __attribute__((noinline))

uint32_t visit(uint32_t value);

static volatile uint32_t sink;
static uint32_t constructed;

__attribute__((constructor)) static void construct(void) { constructed = visit(UINT32_MAX); }

uint32_t from_constructor(void) { return constructed; }

uint32_t ask(uint32_t value) { return visit(value) + 1; }

void spin(void) {
  for (;;) {
  }
}

// It has no loop, and is never deep.
APART uint32_t fork_calls(uint32_t depth) {
  if (depth) {
    sink = fork_calls(depth - 1);
    sink = fork_calls(depth - 1);
  }
  return sink;
}

// None of these has a frame in memory, so `stack` does not bound them.
static uint32_t (*volatile again)(uint32_t);

APART uint32_t by_pointer(uint32_t depth) {
  again = by_pointer;
  sink = depth ? again(depth - 1) : 0;
  return sink + 1;
}

#define TEN(step, n) step(n##0) step(n##1) step(n##2) step(n##3) step(n##4) step(n##5) step(n##6) step(n##7) step(n##8) step(n##9)
#define HUNDRED(step, n) \
  TEN(step, n##0) TEN(step, n##1) TEN(step, n##2) TEN(step, n##3) TEN(step, n##4) TEN(step, n##5) TEN(step, n##6) TEN(step, n##7) TEN(step, n##8) TEN(step, n##9)
#define TAKE(n) const uint64_t kept##n = wide;
#define GIVE(n) wide = kept##n;

static volatile uint64_t wide;

// Its values live across the call, so the engine's own frame is large.
APART void heavy(uint32_t depth) {
  HUNDRED(TAKE, 1) HUNDRED(TAKE, 2) HUNDRED(TAKE, 3)
  if (depth) heavy(depth - 1);
  HUNDRED(GIVE, 1) HUNDRED(GIVE, 2) HUNDRED(GIVE, 3)
}

APART uint32_t visit_from_below(uint32_t depth) {
  sink = depth ? visit_from_below(depth - 1) : visit(0);
  return sink;
}

uint64_t load(const volatile uint64_t* address) { return *address; }

void store(volatile uint8_t* address) { *address = 7; }

// The offset is a part of the instruction, and the sum does not wrap.
uint32_t load_far(uint32_t address) {
  uint32_t value;
  __asm__ volatile("local.get %1\ni32.load 0xfffffff0\nlocal.set %0" : "=r"(value) : "r"(address));
  return value;
}

void fill(void* address, uint32_t size) { __builtin_memset(address, 1, size); }

int32_t divide(int32_t a, int32_t b) { return a / b; }

uint32_t call_slot(uint32_t (*function)(uint32_t)) { return function(0); }

uint32_t grow(uint32_t pages) { return __builtin_wasm_memory_grow(0, pages); }

// It uses memory after a call that may have moved it.
uint32_t store_after_visit(volatile uint32_t* address) {
  sink = 1;
  *address = visit(0);
  return *address + sink;
}
