// What musl asks of its threads, in a module that has exactly one.

#include "libc.h"
#include "lock.h"
#include "pthread_impl.h"

uintptr_t __get_tp(void) {
  static struct pthread thread = {.self = &thread, .tid = 1, .locale = &libc.global_locale};
  return (uintptr_t)&thread;
}

void __lock(volatile int* lock) { (void)lock; }

void __unlock(volatile int* lock) { (void)lock; }

// No thread waits, so none is woken.
int emscripten_futex_wake(volatile void* address, int count) {
  (void)address, (void)count;
  return 0;
}
