// The locks, keys and signals of libs:c.

#define _GNU_SOURCE
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <threads.h>

#include "test/libs/src/expect.h"

static const struct timespec kSoon = {1, 0}, kNoTime = {1, -1};
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;

static int make_mutex(int kind) {
  pthread_mutexattr_t attributes;
  return pthread_mutexattr_init(&attributes) || pthread_mutexattr_settype(&attributes, kind) || pthread_mutex_init(&mutex, &attributes);
}

int a_held_mutex_is_busy(void) {
  EXPECT(!pthread_mutex_lock(&mutex) && pthread_mutex_trylock(&mutex) == EBUSY && pthread_mutex_destroy(&mutex) == EBUSY);
  EXPECT(!pthread_mutex_unlock(&mutex) && !pthread_mutex_trylock(&mutex));
  return 0;
}

int an_error_checking_mutex_reports_misuse(void) {
  EXPECT(!make_mutex(PTHREAD_MUTEX_ERRORCHECK) && pthread_mutex_unlock(&mutex) == EPERM && pthread_cond_wait(&condition, &mutex) == EPERM);
  EXPECT(!pthread_mutex_lock(&mutex) && pthread_mutex_lock(&mutex) == EDEADLK && pthread_mutex_trylock(&mutex) == EBUSY);
  return 0;
}

int a_recursive_mutex_counts(void) {
  EXPECT(!make_mutex(PTHREAD_MUTEX_RECURSIVE) && !pthread_mutex_lock(&mutex) && !pthread_mutex_trylock(&mutex));
  EXPECT(!pthread_mutex_unlock(&mutex) && !pthread_mutex_unlock(&mutex) && pthread_mutex_unlock(&mutex) == EPERM);
  return 0;
}

int readers_share_and_a_writer_does_not(void) {
  EXPECT(!pthread_rwlock_rdlock(&shared) && !pthread_rwlock_rdlock(&shared) && !pthread_rwlock_unlock(&shared));
  EXPECT(pthread_rwlock_trywrlock(&shared) == EBUSY && !pthread_rwlock_unlock(&shared) && !pthread_rwlock_wrlock(&shared));
  EXPECT(pthread_rwlock_tryrdlock(&shared) == EBUSY && !pthread_rwlock_unlock(&shared) && !pthread_rwlock_destroy(&shared));
  return 0;
}

int semaphores_spin_locks_and_barriers_count(void) {
  sem_t semaphore;
  pthread_spinlock_t spin;
  pthread_barrier_t barrier;
  EXPECT(!sem_init(&semaphore, 0, 1) && !sem_post(&semaphore) && !sem_wait(&semaphore) && !sem_trywait(&semaphore));
  EXPECT_FAILURE(sem_trywait(&semaphore), EAGAIN);
  EXPECT(!pthread_spin_init(&spin, 0) && !pthread_spin_lock(&spin) && pthread_spin_trylock(&spin) == EBUSY);
  EXPECT(!pthread_barrier_init(&barrier, NULL, 1) && pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD);
  return 0;
}

int timed_waits_time_out(void) {
  sem_t semaphore;
  EXPECT(!pthread_mutex_timedlock(&mutex, &kSoon) && pthread_mutex_timedlock(&mutex, &kSoon) == ETIMEDOUT);
  EXPECT(!pthread_cond_signal(&condition) && pthread_cond_timedwait(&condition, &mutex, &kSoon) == ETIMEDOUT);
  EXPECT(pthread_cond_timedwait(&condition, &mutex, &kNoTime) == EINVAL && pthread_mutex_trylock(&mutex) == EBUSY);
  EXPECT(!pthread_rwlock_rdlock(&shared) && pthread_rwlock_timedwrlock(&shared, &kSoon) == ETIMEDOUT && !sem_init(&semaphore, 0, 0));
  EXPECT_FAILURE(sem_timedwait(&semaphore, &kSoon), ETIMEDOUT);
  return 0;
}

void wait_forever(int way) {
  sem_t semaphore;
  pthread_barrier_t barrier;
  if (way == 0) pthread_mutex_lock(&mutex), pthread_mutex_lock(&mutex);
  if (way == 1) pthread_mutex_lock(&mutex), pthread_cond_wait(&condition, &mutex);
  if (way == 2) pthread_rwlock_rdlock(&shared), pthread_rwlock_wrlock(&shared);
  if (way == 3) sem_init(&semaphore, 0, 0), sem_wait(&semaphore);
  if (way == 4) pthread_barrier_init(&barrier, NULL, 2), pthread_barrier_wait(&barrier);
}

static int calls;

static void count(void) { ++calls; }

int once_is_once(void) {
  static pthread_once_t done = PTHREAD_ONCE_INIT;
  static once_flag flag = ONCE_FLAG_INIT;
  for (int i = 0; i < 3; ++i) pthread_once(&done, count), call_once(&flag, count);
  EXPECT(calls == 2);
  return 0;
}

static jmp_buf way_out;

static void leave(void) { longjmp(way_out, 1); }

int a_once_that_is_left_by_a_jump_runs_again(void) {
  static pthread_once_t done = PTHREAD_ONCE_INIT;
  if (!setjmp(way_out)) pthread_once(&done, leave);
  EXPECT(!pthread_once(&done, count) && !pthread_once(&done, leave) && calls == 1);
  return 0;
}

int keys_hold_values_and_run_out(void) {
  pthread_key_t first, key;
  EXPECT(!pthread_key_create(&first, NULL) && !pthread_setspecific(first, &calls));
  for (int i = 1; i < PTHREAD_KEYS_MAX; ++i) EXPECT(!pthread_key_create(&key, NULL) && !pthread_getspecific(key));
  EXPECT(pthread_key_create(&key, NULL) == EAGAIN && pthread_getspecific(first) == &calls);
  EXPECT(!pthread_key_delete(first) && !pthread_key_create(&key, NULL) && !pthread_getspecific(key));
  return 0;
}

int c11_has_the_same_locks(void) {
  mtx_t plain, recursive;
  cnd_t ready;
  tss_t key;
  EXPECT(!mtx_init(&plain, mtx_timed) && !mtx_lock(&plain) && mtx_trylock(&plain) == thrd_busy && mtx_timedlock(&plain, &kSoon) == thrd_timedout);
  EXPECT(!mtx_init(&recursive, mtx_recursive) && !mtx_lock(&recursive) && !mtx_trylock(&recursive));
  EXPECT(!cnd_init(&ready) && cnd_timedwait(&ready, &plain, &kSoon) == thrd_timedout);
  EXPECT(!tss_create(&key, NULL) && !tss_set(key, &calls) && tss_get(key) == &calls && thrd_equal(thrd_current(), pthread_self()));
  return 0;
}

_Thread_local int own_number = 7;
atomic_int atomic_number = 3;

int thread_locals_and_atomics_are_plain(void) {
  EXPECT(own_number++ == 7 && own_number == 8 && atomic_fetch_add(&atomic_number, 2) == 3 && atomic_number == 5);
  return 0;
}

int the_thread_knows_its_stack(void) {
  pthread_attr_t attributes;
  void* bottom;
  size_t size;
  EXPECT(!pthread_getattr_np(pthread_self(), &attributes) && !pthread_attr_getstack(&attributes, &bottom, &size));
  EXPECT(size == 65536 && (uintptr_t)&size - (uintptr_t)bottom < size);
  return 0;
}

static void note_signal(int number) { calls += number; }

int a_raised_signal_waits_while_it_is_blocked(void) {
  sigset_t set;
  EXPECT(signal(SIGINT, note_signal) == SIG_DFL && !raise(SIGINT) && calls == SIGINT && !raise(SIGCHLD));
  EXPECT(!sigemptyset(&set) && !sigaddset(&set, SIGINT) && !sigprocmask(SIG_BLOCK, &set, NULL) && !raise(SIGINT) && calls == SIGINT);
  EXPECT(!sigpending(&set) && sigismember(&set, SIGINT) && !sigprocmask(SIG_UNBLOCK, &set, NULL) && calls == 2 * SIGINT);
  EXPECT(signal(SIGINT, SIG_IGN) == note_signal && !raise(SIGINT) && calls == 2 * SIGINT);
  EXPECT_FAILURE(signal(SIGKILL, note_signal) == SIG_ERR, EINVAL);
  return 0;
}

void raise_with_no_handler(void) { raise(SIGTERM); }

void report(int number);

void abort_with_a_handler(void) { signal(SIGABRT, report), abort(); }
