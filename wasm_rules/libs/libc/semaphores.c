// Semaphores with no name, for one thread.

#include <limits.h>
#include <semaphore.h>

#include "wasm_rules/libs/libc/fail.h"
#include "wasm_rules/libs/libc/wait.h"

int sem_init(sem_t* semaphore, int, unsigned value) {
  if (value > SEM_VALUE_MAX) return fail(EINVAL);
  *semaphore->__val = value;
  return 0;
}

int sem_destroy(sem_t*) { return 0; }

int sem_getvalue(sem_t* semaphore, int* value) {
  *value = *semaphore->__val;
  return 0;
}

int sem_post(sem_t* semaphore) {
  if (*semaphore->__val == SEM_VALUE_MAX) return fail(EOVERFLOW);
  ++*semaphore->__val;
  return 0;
}

int sem_trywait(sem_t* semaphore) {
  if (!*semaphore->__val) return fail(EAGAIN);
  --*semaphore->__val;
  return 0;
}

int sem_timedwait(sem_t* semaphore, const struct timespec* deadline) {
  return *semaphore->__val ? sem_trywait(semaphore) : fail(wait_in_vain(CLOCK_REALTIME, TIMER_ABSTIME, deadline));
}

int sem_wait(sem_t* semaphore) { return sem_timedwait(semaphore, NULL); }
