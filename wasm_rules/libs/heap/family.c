// What follows from an allocator's malloc, aligned_alloc and free.

#include <errno.h>
#include <stdlib.h>

#include "wasm_rules/libs/heap/heap.h"

__attribute__((weak)) uint32_t __wasm_heap_reserved(void) { return 0; }

__attribute__((weak)) bool __wasm_heap_grow(uint64_t end) {
  (void)end;
  return false;
}

void* calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
  void* const pointer = malloc(total);
  return pointer ? __builtin_memset(pointer, 0, total) : NULL;
}

void* reallocarray(void* pointer, size_t count, size_t size) {
  size_t total;
  return realloc(pointer, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
}

void* memalign(size_t alignment, size_t size) { return aligned_alloc(alignment, size); }

int posix_memalign(void** result, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || __builtin_popcountl(alignment) != 1) return EINVAL;
  void* const pointer = aligned_alloc(alignment, size);
  if (!pointer) return ENOMEM;
  *result = pointer;
  return 0;
}

// A prebuilt musl calls these, and would otherwise bring in a second allocator for them.
void* __libc_malloc(size_t size) { return malloc(size); }
void* __libc_calloc(size_t count, size_t size) { return calloc(count, size); }
void __libc_free(void* pointer) { free(pointer); }
