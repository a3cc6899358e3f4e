// The end of the only thread is the end of the program.

#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

void __pthread_tsd_run_dtors(void);

static struct __ptcb* cleanups;

// pthread_cleanup_push and pthread_cleanup_pop call these.
void __do_cleanup_push(struct __ptcb* cleanup) { cleanup->__next = cleanups, cleanups = cleanup; }
void __do_cleanup_pop(struct __ptcb* cleanup) { cleanups = cleanup->__next; }

_Noreturn void pthread_exit(void*) {
  while (cleanups) _pthread_cleanup_pop(cleanups, 1);
  __pthread_tsd_run_dtors();
  exit(0);
}

_Noreturn void thrd_exit(int) { pthread_exit(NULL); }
