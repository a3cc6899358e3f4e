// An allocator of one block, written so that a compiler's beliefs about malloc would break it.

#include <stdlib.h>
#include <string.h>

static _Alignas(16) unsigned char block[256];
static int mallocs, frees;

void* malloc(size_t size) { return size <= sizeof block ? ++mallocs, block : NULL; }

void free(void* pointer) { frees += pointer != NULL; }

// A compiler may turn this pair into a call of calloc.
void* calloc(size_t count, size_t size) {
  void* const pointer = malloc(count * size);
  return pointer ? memset(pointer, 0, count * size) : NULL;
}

void* realloc(void* pointer, size_t size) { return pointer ? pointer : malloc(size); }

int counters(void) { return mallocs * 100 + frees; }
