#include "wasm_rules/libs/bump/bump.h"

#include <errno.h>
#include <stdlib.h>

#include "wasm_rules/libs/heap/heap.h"

enum { kAlignment = 16 };

static uint32_t used;  // From heap_start().

// A block's size stands just before it, for realloc.
static uint32_t* size_of(void* pointer) { return (uint32_t*)pointer - 1; }

static void* place(uint64_t start, size_t size) {
  const uint64_t end = start + size;
  if (end >= UINT32_MAX || (end > heap_end() && !__wasm_heap_grow(end))) return __wasm_set_errno(ENOMEM), NULL;
  used = (uint32_t)end - heap_start();
  *size_of((void*)(uintptr_t)start) = size;
  return (void*)(uintptr_t)start;
}

void* aligned_alloc(size_t alignment, size_t size) {
  if (__builtin_popcountl(alignment) != 1) return __wasm_set_errno(EINVAL), NULL;
  const uint64_t mask = (alignment - 1) | (kAlignment - 1);
  return place(((uint64_t)heap_start() + used + sizeof(uint32_t) + mask) & ~mask, size);
}

void* malloc(size_t size) { return aligned_alloc(kAlignment, size); }

void* realloc(void* pointer, size_t size) {
  if (!pointer) return malloc(size);
  const uint32_t old_size = *size_of(pointer);
  if ((uintptr_t)pointer + old_size == heap_start() + used) return place((uintptr_t)pointer, size);
  if (size <= old_size) return pointer;
  void* const moved = malloc(size);
  return moved ? __builtin_memcpy(moved, pointer, old_size) : NULL;
}

size_t malloc_usable_size(void* pointer) { return pointer ? *size_of(pointer) : 0; }

void free(void* pointer) { (void)pointer; }

void bump_reset(void) { used = 0; }
