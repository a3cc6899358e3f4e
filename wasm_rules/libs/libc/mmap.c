// Anonymous mappings, each a block of whole pages from the allocator. A block is freed when the last of its pages is unmapped.
// WebAssembly cannot protect memory, so a request for less than reading and writing fails.

#define _GNU_SOURCE
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "wasm_rules/libs/libc/fail.h"

enum { kPageCount = 65536 };

// These are not in the heap, so they stay sound when a component or arena_reset empties that.
typedef uint8_t page_set[kPageCount / 8];
static page_set mapped, first_of_block, last_of_block;

static bool has(const page_set set, size_t page) { return set[page / 8] >> page % 8 & 1; }

static void put(page_set set, size_t page, bool member) { set[page / 8] = (set[page / 8] & ~(1 << page % 8)) | member << page % 8; }

typedef struct {
  size_t first, end;
} pages;

static pages pages_of(const void* address, size_t size) {
  const size_t first = (uintptr_t)address / PAGE_SIZE;
  return (pages){first, first + size / PAGE_SIZE + (size % PAGE_SIZE != 0)};
}

static size_t size_of(pages range) { return (range.end - range.first) * PAGE_SIZE; }

// Returns 0 if all of the range is mapped, or an error number.
static int check(const void* address, size_t size) {
  if ((uintptr_t)address % PAGE_SIZE) return EINVAL;
  const pages range = pages_of(address, size);
  for (size_t page = range.first; page < range.end; ++page) {
    if (page >= kPageCount || !has(mapped, page)) return ENOMEM;
  }
  return 0;
}

static int outcome(int error) { return error ? fail(error) : 0; }

static bool is_possible(int protection) { return protection & PROT_WRITE && !(protection & PROT_EXEC); }

static void* refuse(int error) { return errno = error, MAP_FAILED; }

void* mmap(void* address, size_t size, int protection, int flags, int, off_t) {
  if (!size || !(flags & (MAP_PRIVATE | MAP_SHARED))) return refuse(EINVAL);
  if (!(flags & MAP_ANONYMOUS)) return refuse(ENODEV);
  if (!is_possible(protection)) return refuse(ENOTSUP);
  if (size > PTRDIFF_MAX) return refuse(ENOMEM);
  size = size_of(pages_of(NULL, size));
  if (flags & MAP_FIXED) {
    const int error = check(address, size);
    return error ? refuse(error) : memset(address, 0, size);
  }
  if (!(address = aligned_alloc(PAGE_SIZE, size))) return refuse(ENOMEM);
  const pages block = pages_of(address, size);
  for (size_t page = block.first; page < block.end; ++page) {
    put(mapped, page, true);
    put(first_of_block, page, page == block.first);
    put(last_of_block, page, page == block.end - 1);
  }
  return memset(address, 0, size);
}

static void free_block_if_unmapped(size_t page) {
  size_t first = page, last = page;
  while (!has(first_of_block, first) && !has(mapped, first)) --first;
  while (!has(last_of_block, last) && !has(mapped, last)) ++last;
  if (!has(mapped, first) && !has(mapped, last)) free((void*)(first * PAGE_SIZE));
}

int __munmap(void* address, size_t size) {
  const pages range = pages_of(address, size);
  if (!size || (uintptr_t)address % PAGE_SIZE || range.end > kPageCount) return fail(EINVAL);
  for (size_t page = range.first; page < range.end; ++page) {
    if (!has(mapped, page)) continue;
    put(mapped, page, false);
    if (has(last_of_block, page) || !has(mapped, page + 1)) free_block_if_unmapped(page);
  }
  return 0;
}
weak_alias(__munmap, munmap);

void* mremap(void* address, size_t old_size, size_t size, int flags, ...) {
  if (!old_size || !size || flags & ~MREMAP_MAYMOVE) return refuse(EINVAL);
  const int error = check(address, old_size);
  if (error) return refuse(error == ENOMEM ? EFAULT : error);
  old_size = size_of(pages_of(NULL, old_size));
  if (size <= old_size) {
    size = size_of(pages_of(NULL, size));
    if (size < old_size) munmap((char*)address + size, old_size - size);
    return address;
  }
  void* const moved = flags ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) : refuse(ENOMEM);
  if (moved != MAP_FAILED) memcpy(moved, address, old_size), munmap(address, old_size);
  return moved;
}

int mprotect(void* address, size_t, int protection) { return outcome((uintptr_t)address % PAGE_SIZE ? EINVAL : is_possible(protection) ? 0 : ENOTSUP); }

int msync(void* address, size_t size, int) { return outcome(check(address, size)); }

int posix_madvise(void*, size_t, int advice) { return advice < POSIX_MADV_NORMAL || advice > POSIX_MADV_DONTNEED ? EINVAL : 0; }

// Unlike the advice of POSIX, Linux's MADV_DONTNEED has an effect.
int madvise(void* address, size_t size, int advice) {
  if (advice != MADV_DONTNEED) return outcome(posix_madvise(address, size, advice));
  const int error = check(address, size);
  if (!error) memset(address, 0, size_of(pages_of(address, size)));
  return outcome(error);
}
