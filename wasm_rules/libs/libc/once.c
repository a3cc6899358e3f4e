// If `initialize` leaves by an exception or by longjmp, the next call tries again. So nothing marks
// a call as under way, and one that calls itself, a deadlock elsewhere, overflows the stack.

#include <pthread.h>
#include <threads.h>

int pthread_once(pthread_once_t* done, void (*initialize)(void)) {
  if (!*done) initialize();
  *done = 1;
  return 0;
}

void call_once(once_flag* done, void (*initialize)(void)) { pthread_once(done, initialize); }
