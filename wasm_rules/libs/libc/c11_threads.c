// <threads.h>, on its twins in POSIX, whose types have the same layouts.

#include <errno.h>
#include <pthread.h>
#include <threads.h>

static int outcome(int error) { return !error ? thrd_success : error == EBUSY ? thrd_busy : error == ETIMEDOUT ? thrd_timedout : thrd_error; }

int mtx_init(mtx_t* mutex, int type) {
  const pthread_mutexattr_t attributes = {type & mtx_recursive ? PTHREAD_MUTEX_RECURSIVE : PTHREAD_MUTEX_NORMAL};
  return outcome(pthread_mutex_init((pthread_mutex_t*)mutex, &attributes));
}

void mtx_destroy(mtx_t*) {}
int mtx_lock(mtx_t* mutex) { return outcome(pthread_mutex_lock((pthread_mutex_t*)mutex)); }
int mtx_trylock(mtx_t* mutex) { return outcome(pthread_mutex_trylock((pthread_mutex_t*)mutex)); }
int mtx_timedlock(mtx_t* mutex, const struct timespec* deadline) { return outcome(pthread_mutex_timedlock((pthread_mutex_t*)mutex, deadline)); }
int mtx_unlock(mtx_t* mutex) { return outcome(pthread_mutex_unlock((pthread_mutex_t*)mutex)); }

int cnd_init(cnd_t* condition) { return outcome(pthread_cond_init((pthread_cond_t*)condition, NULL)); }
void cnd_destroy(cnd_t*) {}
int cnd_signal(cnd_t*) { return thrd_success; }
int cnd_broadcast(cnd_t*) { return thrd_success; }
int cnd_wait(cnd_t* condition, mtx_t* mutex) { return outcome(pthread_cond_wait((pthread_cond_t*)condition, (pthread_mutex_t*)mutex)); }

int cnd_timedwait(cnd_t* condition, mtx_t* mutex, const struct timespec* deadline) {
  return outcome(pthread_cond_timedwait((pthread_cond_t*)condition, (pthread_mutex_t*)mutex, deadline));
}

int tss_create(tss_t* key, tss_dtor_t destroy) { return outcome(pthread_key_create(key, destroy)); }
void tss_delete(tss_t key) { pthread_key_delete(key); }
void* tss_get(tss_t key) { return pthread_getspecific(key); }
int tss_set(tss_t key, void* value) { return outcome(pthread_setspecific(key, value)); }

void thrd_yield(void) {}
