// Each wasm_guard keeps its blocks in a ring.

#include "wasm_rules/libs/guard/guard.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "wasm_rules/libs/guard/unwind.h"

typedef struct link {
  _Alignas(16) struct link* next;
  struct link* previous;
} link;

static link* innermost;

int wasm_try(void (*work)(void*), void* argument) {
  const int code = wasm_guard_land(work, argument);
  wasm_guard_pass_on(code);
  return code;
}

int wasm_guard(void (*work)(void*), void* argument) {
  link ring = {&ring, &ring};
  link* const outer = innermost;
  innermost = &ring;
  const int code = wasm_guard_land(work, argument);
  innermost = outer;
  for (link *block = ring.next, *next; block != &ring; block = next) {
    next = block->next;
    free(block);
  }
  wasm_guard_pass_on(code);
  return code;
}

void* wasm_guard_realloc(void* pointer, size_t size) {
  if (!innermost) __builtin_trap();
  link* const block = realloc(pointer ? (link*)pointer - 1 : NULL, size > SIZE_MAX - sizeof(link) ? SIZE_MAX : size + sizeof(link));
  if (!block) wasm_throw(WASM_GUARD_OUT_OF_MEMORY);
  if (!pointer) *block = (link){innermost->next, innermost};
  block->next->previous = block->previous->next = block;
  return block + 1;
}

void* wasm_guard_malloc(size_t size) { return wasm_guard_realloc(NULL, size); }

void* wasm_guard_calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
  return memset(wasm_guard_malloc(total), 0, total);
}

void wasm_guard_free(void* pointer) {
  if (!pointer) return;
  link* const block = (link*)pointer - 1;
  block->next->previous = block->previous;
  block->previous->next = block->next;
  free(block);
}
