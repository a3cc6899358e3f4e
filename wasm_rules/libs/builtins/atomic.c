// What the compiler calls for an atomic object of a size that no instruction has. With one thread, each is a plain copy.
// C does not let a file define these by name.

#include <stdbool.h>
#include <stddef.h>

void atomic_read(size_t, void*, void*, int) __asm__("__atomic_load");
void atomic_write(size_t, void*, void*, int) __asm__("__atomic_store");
void atomic_swap(size_t, void*, void*, void*, int) __asm__("__atomic_exchange");
bool atomic_swap_if_equal(size_t, void*, void*, void*, int, int) __asm__("__atomic_compare_exchange");
bool atomic_has_no_lock(size_t, void*) __asm__("__atomic_is_lock_free");

void atomic_read(size_t size, void* object, void* result, int) { __builtin_memmove(result, object, size); }

void atomic_write(size_t size, void* object, void* value, int) { __builtin_memmove(object, value, size); }

// `old` may be `value`.
void atomic_swap(size_t size, void* object, void* value, void* old, int) {
  for (size_t i = 0; i < size; ++i) {
    const char byte = ((char*)object)[i];
    ((char*)object)[i] = ((char*)value)[i];
    ((char*)old)[i] = byte;
  }
}

bool atomic_swap_if_equal(size_t size, void* object, void* expected, void* value, int, int) {
  const bool equal = !__builtin_memcmp(object, expected, size);
  __builtin_memmove(equal ? object : expected, equal ? value : object, size);
  return equal;
}

bool atomic_has_no_lock(size_t, void*) { return true; }
