// What the one thread can ask about itself.

#define _GNU_SOURCE
#include <sched.h>
#include <string.h>

#include "pthread_impl.h"
#include "wasm_rules/libs/libc/fail.h"

extern char __stack_low[], __stack_high[];  // From the linker.

static char thread_name[16];

int pthread_setname_np(pthread_t, const char* name) {
  if (strlen(name) >= sizeof thread_name) return ERANGE;
  strcpy(thread_name, name);
  return 0;
}

int pthread_getname_np(pthread_t, char* name, size_t size) { return strlcpy(name, thread_name, size) < size ? 0 : ERANGE; }

int pthread_getattr_np(pthread_t, pthread_attr_t* attributes) {
  *attributes = (pthread_attr_t){};
  attributes->_a_stackaddr = (uintptr_t)__stack_high;
  attributes->_a_stacksize = (uintptr_t)__stack_high - (uintptr_t)__stack_low;
  return 0;
}

int sched_getaffinity(pid_t, size_t size, cpu_set_t* processors) {
  if (size < sizeof(long)) return fail(EINVAL);
  CPU_ZERO_S(size, processors);
  CPU_SET_S(0, size, processors);
  return 0;
}

int pthread_getaffinity_np(pthread_t, size_t size, cpu_set_t* processors) { return sched_getaffinity(0, size, processors) ? errno : 0; }

int sched_getcpu(void) { return 0; }

// No other thread can run, cancel this one, or start while an attribute is read. Nothing forks.
int sched_yield(void) { return 0; }
void pthread_testcancel(void) {}
void __acquire_ptc(void) {}
void __inhibit_ptc(void) {}
void __release_ptc(void) {}
int pthread_atfork(void (*)(void), void (*)(void), void (*)(void)) { return 0; }
