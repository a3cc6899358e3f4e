// A two-level segregated-fit allocator: every operation takes constant time.
//
// Blocks tile the heap from its base up to `top`, and memory above that is unused. A free block
// is in the list for its size class, and two bitmaps find a list that is large enough. No two
// free blocks are neighbours, and none ends at `top`.

#include "wasm_rules/libs/arena/arena.h"

#include <errno.h>
#include <stddef.h>

#include "wasm_rules/libs/heap/heap.h"

enum {
  kAlignment = 16,
  kHeader = 16,
  kSmallestBlock = kHeader + kAlignment,
  kStepBits = 4,  // Each power of two has 16 classes.
  kLevels = 32 - kStepBits,
};

typedef struct __attribute__((may_alias)) block {
  uint32_t size;        // Header included.
  uint32_t size_below;  // Of the block just below, or 0 for the first.
  union {
    struct {  // In use.
      uint32_t requested;
      uint32_t seal;  // Odd, unlike `previous`.
    };
    struct {  // Free.
      struct block* next;
      struct block* previous;
    };
  };
} block;
_Static_assert(sizeof(block) == kHeader, "payloads must stay aligned");

static struct {
  uint32_t used;       // `top`, as an offset from the base.
  uint32_t last_size;  // Of the block that ends at `top`.
  uint32_t level_map;
  uint16_t step_maps[kLevels];
  uint32_t peak_bytes, live_bytes, allocation_count, free_count;
  uint32_t largest_allocation, failed_allocation, free_unmatched_count;
} arena;

// An entry means something only while its bit is set, so a reset need not clear this.
static block* lists[kLevels << kStepBits];
static uint32_t generation;

static block* offset(const void* from, uint32_t bytes) { return (block*)((uintptr_t)from + bytes); }
static block* top(void) { return (block*)(heap_start() + arena.used); }
static bool is_free(const block* b) { return !(b->seal & 1); }
static uint32_t seal_of(const block* b) { return ((uint32_t)(uintptr_t)b + generation) * 0x9e3779b1u | 1; }

static uint32_t class_of(uint32_t size) {
  const uint32_t level = 31 - kStepBits - (uint32_t)__builtin_clz(size);
  return (level << kStepBits) + (size >> level) - (1 << kStepBits);
}

static bool has_list(uint32_t size_class) {
  return arena.step_maps[size_class >> kStepBits] >> (size_class % (1 << kStepBits)) & 1;
}

static void list_add(block* b) {
  const uint32_t size_class = class_of(b->size), level = size_class >> kStepBits;
  b->previous = NULL;
  b->next = has_list(size_class) ? lists[size_class] : NULL;
  if (b->next) b->next->previous = b;
  lists[size_class] = b;
  arena.step_maps[level] |= 1u << (size_class % (1 << kStepBits));
  arena.level_map |= 1u << level;
}

static void list_remove(block* b) {
  const uint32_t size_class = class_of(b->size), level = size_class >> kStepBits;
  if (b->next) b->next->previous = b->previous;
  if (b->previous) {
    b->previous->next = b->next;
  } else if (!(lists[size_class] = b->next)) {
    arena.step_maps[level] &= ~(1u << (size_class % (1 << kStepBits)));
    if (!arena.step_maps[level]) arena.level_map &= ~(1u << level);
  }
}

// Returns a free block of at least `size` bytes, or NULL.
static block* list_find(uint32_t size) {
  const uint32_t size_class = class_of(size);
  if (has_list(size_class) && lists[size_class]->size >= size) return lists[size_class];

  uint32_t level = size_class >> kStepBits;
  uint32_t steps = arena.step_maps[level] & ~1u << (size_class % (1 << kStepBits));
  if (!steps) {
    const uint32_t levels = arena.level_map & ~1u << level;
    if (!levels) return NULL;
    level = (uint32_t)__builtin_ctz(levels);
    steps = arena.step_maps[level];
  }
  return lists[(level << kStepBits) + (uint32_t)__builtin_ctz(steps)];
}

static void set_size(block* b, uint32_t size) {
  b->size = size;
  block* const above = offset(b, size);
  *(above == top() ? &arena.last_size : &above->size_below) = size;
}

static bool raise_top(uint32_t bytes) {
  const uint64_t end = (uint64_t)(uintptr_t)top() + bytes;
  if (end > UINT32_MAX || (end > heap_end() && !__wasm_heap_grow(end))) return false;
  arena.used += bytes;
  return true;
}

// Frees a block, merging it with its free neighbours.
static void release(block* b) {
  uint32_t size = b->size;
  block* const above = offset(b, size);
  block* const below = offset(b, -b->size_below);
  b->seal = 0;
  if (below != b && is_free(below)) {
    list_remove(below);
    size += below->size;
    b = below;
  }
  if (above == top()) {
    arena.used -= size;
    arena.last_size = b->size_below;
    return;
  }
  if (is_free(above)) {
    list_remove(above);
    size += above->size;
  }
  set_size(b, size);
  list_add(b);
}

// Cuts a block in two, both in use, and returns the upper part.
static block* split(block* b, uint32_t size) {
  block* const upper = offset(b, size);
  set_size(upper, b->size - size);
  set_size(b, size);
  b->seal = seal_of(b);
  upper->seal = seal_of(upper);
  return upper;
}

// Hands out a block, less what it has beyond `size`.
static void* grant(block* b, uint32_t size, uint32_t requested) {
  if (b->size - size >= kSmallestBlock) release(split(b, size));
  b->requested = requested;
  b->seal = seal_of(b);
  arena.live_bytes += requested;
  if (arena.live_bytes > arena.peak_bytes) arena.peak_bytes = arena.live_bytes;
  if (requested > arena.largest_allocation) arena.largest_allocation = requested;
  return offset(b, kHeader);
}

static uint64_t block_size(uint32_t requested) {
  return ((uint64_t)(requested ? requested : 1) + kHeader + kAlignment - 1) & -(uint64_t)kAlignment;
}

static block* take(uint32_t size) {
  block* b = list_find(size);
  if (b) {
    list_remove(b);
    return b;
  }
  b = top();
  if (!raise_top(size)) return NULL;
  b->size_below = arena.last_size;
  set_size(b, size);
  return b;
}

// Every new block comes from here. wasm_test finds this function by name to make it fail.
__attribute__((noinline)) static void* arena_allocate(uint32_t requested, uint32_t alignment) {
  const uint64_t size = block_size(requested);
  const uint64_t padded = alignment > kAlignment ? size + alignment + kAlignment : size;
  block* b = padded <= UINT32_MAX ? take((uint32_t)padded) : NULL;
  if (!b) {
    arena.failed_allocation = requested;
    __wasm_set_errno(ENOMEM);
    return NULL;
  }
  uint32_t gap = -((uintptr_t)b + kHeader) & (alignment - 1);
  if (gap) {
    if (gap < kSmallestBlock) gap += alignment;
    block* const lower = b;
    b = split(lower, gap);
    release(lower);
  }
  ++arena.allocation_count;
  return grant(b, (uint32_t)size, requested);
}

// Returns NULL unless the arena handed out this pointer and has not had it back.
static block* block_of(const void* pointer) {
  block* const b = offset(pointer, -(uint32_t)kHeader);
  const uint32_t at = (uintptr_t)b - heap_start();
  return at < arena.used && at % kAlignment == 0 && b->seal == seal_of(b) ? b : NULL;
}

void* malloc(size_t size) { return arena_allocate(size, kAlignment); }

void* aligned_alloc(size_t alignment, size_t size) {
  if (__builtin_popcountl(alignment) != 1) return __wasm_set_errno(EINVAL), NULL;
  return arena_allocate(size, alignment);
}

__attribute__((noinline)) void free(void* pointer) {
  if (!pointer) return;
  ++arena.free_count;
  block* const b = block_of(pointer);
  if (!b) {
    ++arena.free_unmatched_count;
    return;
  }
  arena.live_bytes -= b->requested;
  release(b);
}

// Makes a block at least `size` bytes long without moving it, if there is room above.
static bool extend(block* b, uint32_t size) {
  block* const above = offset(b, b->size);
  if (b->size >= size) return true;
  if (above == top()) {
    if (!raise_top(size - b->size)) return false;
  } else if (is_free(above) && above->size >= size - b->size) {
    list_remove(above);
    size = b->size + above->size;
  } else {
    return false;
  }
  set_size(b, size);
  return true;
}

void* realloc(void* pointer, size_t requested) {
  if (!pointer) return malloc(requested);
  block* const b = block_of(pointer);
  if (!b) {
    ++arena.free_unmatched_count;
    return NULL;
  }
  const uint64_t size = block_size(requested);
  if (size <= UINT32_MAX && extend(b, (uint32_t)size)) {
    arena.live_bytes -= b->requested;
    return grant(b, (uint32_t)size, requested);
  }
  void* const moved = malloc(requested);
  if (moved) {
    __builtin_memcpy(moved, pointer, b->requested);
    free(pointer);
  }
  return moved;
}

size_t malloc_usable_size(void* pointer) {
  const block* const b = block_of(pointer);
  return b ? b->requested : 0;
}

void arena_reset(void) {
  __builtin_memset(&arena, 0, sizeof arena);
  generation += 2;  // Breaks the seals of old headers.
}

#define COUNTER(name) \
  uint32_t arena_##name(void) { return arena.name; }
COUNTER(peak_bytes)
COUNTER(live_bytes)
COUNTER(allocation_count)
COUNTER(free_count)
COUNTER(largest_allocation)
COUNTER(failed_allocation)
COUNTER(free_unmatched_count)
