// Short copies and fills. To an engine, each memory.copy and memory.fill is a call out of the module, and libaom would make millions.

#include "components/kernels/aom/library.h"

enum { kLongest = 512 };

// Its first and its last `part` bytes, which may overlap.
#define BOTH_ENDS(part, step) (step(0, part), step(size - part, part))

#define SHORT(step)                                                      \
  if (size >= 16) {                                                      \
    ROLLED for (size_t at = 0; at < size - 16; at += 16) step(at, 16);   \
    step(size - 16, 16);                                                 \
  } else if (size >= 8) {                                                \
    BOTH_ENDS(8, step);                                                  \
  } else if (size >= 4) {                                                \
    BOTH_ENDS(4, step);                                                  \
  } else if (size) {                                                     \
    BOTH_ENDS(1, step), step(size / 2, 1);                               \
  }

#define COPY(at, count) __builtin_memcpy((uint8_t*)to + (at), (const uint8_t*)from + (at), count)
#define FILL(at, count) (count == 16 ? wasm_v128_store((uint8_t*)to + (at), bytes) : (void)__builtin_memcpy((uint8_t*)to + (at), &word, count == 16 ? 8 : count))

#ifdef __wasm_bulk_memory__

__attribute__((no_builtin("memcpy"))) void* __wrap_memcpy(void* restrict to, const void* restrict from, size_t size) {
  if (size > kLongest) return __builtin_memcpy(to, from, size);
  SHORT(COPY)
  return to;
}

__attribute__((no_builtin("memset"))) void* __wrap_memset(void* to, int byte, size_t size) {
  if (size > kLongest) return __builtin_memset(to, byte, size);
  const v128_t bytes = wasm_u8x16_splat((uint8_t)byte);
  const uint64_t word = (uint8_t)byte * UINT64_C(0x0101010101010101);
  SHORT(FILL)
  return to;
}

#else

__typeof__(memcpy) __real_memcpy;
__typeof__(memset) __real_memset;

void* __wrap_memcpy(void* restrict to, const void* restrict from, size_t size) { return __real_memcpy(to, from, size); }

void* __wrap_memset(void* to, int byte, size_t size) { return __real_memset(to, byte, size); }

#endif

void aom_convolve_copy_simd128(const uint8_t* from, ptrdiff_t from_stride, uint8_t* to, ptrdiff_t to_stride, int width, int height) {
  const size_t size = (size_t)width;
  ROLLED for (; height; --height, from += from_stride, to += to_stride) SHORT(COPY)
}
