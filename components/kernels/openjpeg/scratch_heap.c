// Takes the place of opj_malloc.c. All that OpenJPEG builds to read headers and packets is dead before the first row is
// decoded, so it can lie where the picture will go. There, blocks have rounded sizes, and a freed one waits for the next
// request of its size. What does not fit comes from wasm_guard, in slabs if it is small.

#include "components/kernels/openjpeg/scratch_heap.h"

#include "opj_includes.h"
#include "wasm_rules/libs/guard/guard.h"

enum { kSizeBits = 5, kLargest = 1 << 30, kSlab = 1 << 16, kOfTheGuard = 0 };

// A block is aligned as this is. WebAssembly needs no more for 64-bit fields, and an image may have millions of blocks.
typedef union header {
  size_t size;         // In use: in headers, this one included, or kOfTheGuard.
  union header* next;  // Free.
} header;

static struct {
  header *top, *end;
  header* free_lists[32 << kSizeBits];
} heap;

void scratch_heap_use(uint8_t* memory, size_t size) {
  const size_t skipped = -(uintptr_t)memory % sizeof(header);
  memset(&heap, 0, sizeof heap);
  if (size <= skipped) return;
  heap.top = (header*)(memory + skipped);
  heap.end = heap.top + (size - skipped) / sizeof(header);
}

// A size is rounded up to its kSizeBits highest bits, and each such size has a list.
static int dropped_bits(uint32_t size) { return 32 - kSizeBits - __builtin_clz(size | ((1 << kSizeBits) - 1)); }

static header** free_list(uint32_t size) { return heap.free_lists + (dropped_bits(size) << kSizeBits) + (size >> dropped_bits(size)); }

static void* resize_in_guard(header* block, size_t bytes) {
  block = wasm_guard_realloc(block, bytes > SIZE_MAX - sizeof *block ? SIZE_MAX : sizeof *block + bytes);
  block->size = kOfTheGuard;
  return block + 1;
}

void* opj_malloc(size_t bytes) {
  if (!bytes) return NULL;
  if (bytes > kLargest) return resize_in_guard(NULL, bytes);
  const uint32_t needed = (uint32_t)((bytes - 1) / sizeof(header) + 2);
  const uint32_t size = -(-needed & ~0u << dropped_bits(needed));  // Rounded up.
  header **const list = free_list(size), *block = *list;
  if (block) {
    *list = block->next;
  } else {
    if (size > (size_t)(heap.end - heap.top)) {
      if (bytes > kSlab / 64) return resize_in_guard(NULL, bytes);
      heap.top = wasm_guard_malloc(kSlab);
      heap.end = heap.top + kSlab / sizeof(header);
    }
    block = heap.top;
    heap.top += size;
  }
  block->size = size;
  return block + 1;
}

void opj_free(void* memory) {
  if (!memory) return;
  header* const block = (header*)memory - 1;
  if (block->size == kOfTheGuard) return wasm_guard_free(block);
  if (block + block->size == heap.top) {
    heap.top = block;
    return;
  }
  header** const list = free_list((uint32_t)block->size);
  block->next = *list;
  *list = block;
}

void* opj_calloc(size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) bytes = SIZE_MAX;
  return bytes ? memset(opj_malloc(bytes), 0, bytes) : NULL;
}

void* opj_realloc(void* memory, size_t bytes) {
  if (!memory || !bytes) return opj_malloc(bytes);
  header* const block = (header*)memory - 1;
  if (block->size == kOfTheGuard) return resize_in_guard(block, bytes);
  const size_t held = (block->size - 1) * sizeof(header);
  if (bytes <= held) return memory;
  void* const larger = memcpy(opj_malloc(bytes), memory, held);
  opj_free(memory);
  return larger;
}

// The guard's blocks are aligned to 16 bytes. Only the wavelets that we replace ask for more.
void* opj_aligned_malloc(size_t bytes) { return bytes ? wasm_guard_malloc(bytes) : NULL; }

void* opj_aligned_32_malloc(size_t bytes) {
  (void)bytes;
  return NULL;
}

void opj_aligned_free(void* memory) { wasm_guard_free(memory); }
