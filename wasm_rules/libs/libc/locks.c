// The locks of POSIX, for one thread. Whatever is held, the caller holds it.

#include "pthread_impl.h"
#include "wasm_rules/libs/libc/wait.h"

static int kind_of(const pthread_mutex_t* mutex) { return mutex->_m_type & 3; }

int pthread_mutex_init(pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes) {
  *mutex = (pthread_mutex_t){._m_type = attributes ? attributes->__attr : 0};
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t* mutex) { return mutex->_m_count ? EBUSY : 0; }

int pthread_mutex_trylock(pthread_mutex_t* mutex) {
  if (mutex->_m_count && kind_of(mutex) != PTHREAD_MUTEX_RECURSIVE) return EBUSY;
  if (mutex->_m_count == INT_MAX) return EAGAIN;
  ++mutex->_m_count;
  return 0;
}

int pthread_mutex_timedlock(pthread_mutex_t* mutex, const struct timespec* deadline) {
  const int error = pthread_mutex_trylock(mutex);
  if (error != EBUSY) return error;
  return kind_of(mutex) == PTHREAD_MUTEX_ERRORCHECK ? EDEADLK : wait_in_vain(CLOCK_REALTIME, TIMER_ABSTIME, deadline);
}

int pthread_mutex_lock(pthread_mutex_t* mutex) { return pthread_mutex_timedlock(mutex, NULL); }

int pthread_mutex_unlock(pthread_mutex_t* mutex) {
  if (!mutex->_m_count) return EPERM;
  --mutex->_m_count;
  return 0;
}

// No owner ever dies, and no mutex has a ceiling.
int pthread_mutex_consistent(pthread_mutex_t*) { return EINVAL; }
int pthread_mutex_getprioceiling(const pthread_mutex_t*, int*) { return EINVAL; }
int pthread_mutex_setprioceiling(pthread_mutex_t*, int, int*) { return EINVAL; }
int pthread_mutexattr_getprioceiling(const pthread_mutexattr_t*, int*) { return EINVAL; }
int pthread_mutexattr_setprioceiling(pthread_mutexattr_t*, int) { return EINVAL; }

int pthread_cond_init(pthread_cond_t* condition, const pthread_condattr_t* attributes) {
  *condition = (pthread_cond_t){};
  return attributes ? pthread_condattr_getclock(attributes, &condition->_c_clock) : 0;
}

int pthread_cond_destroy(pthread_cond_t*) { return 0; }
int pthread_cond_signal(pthread_cond_t*) { return 0; }
int pthread_cond_broadcast(pthread_cond_t*) { return 0; }

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const struct timespec* deadline) {
  return mutex->_m_count ? wait_in_vain(condition->_c_clock, TIMER_ABSTIME, deadline) : EPERM;
}

int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) { return pthread_cond_timedwait(condition, mutex, NULL); }

// Otherwise a read-write lock counts its readers.
enum { kWriter = -1 };

static int wait_if_busy(int error, const struct timespec* deadline) { return error == EBUSY ? wait_in_vain(CLOCK_REALTIME, TIMER_ABSTIME, deadline) : error; }

int pthread_rwlock_init(pthread_rwlock_t* lock, const pthread_rwlockattr_t*) { return lock->_rw_lock = 0; }

int pthread_rwlock_destroy(pthread_rwlock_t* lock) { return lock->_rw_lock ? EBUSY : 0; }

int pthread_rwlock_tryrdlock(pthread_rwlock_t* lock) {
  if (lock->_rw_lock == kWriter) return EBUSY;
  if (lock->_rw_lock == INT_MAX) return EAGAIN;
  ++lock->_rw_lock;
  return 0;
}

int pthread_rwlock_trywrlock(pthread_rwlock_t* lock) {
  if (lock->_rw_lock) return EBUSY;
  lock->_rw_lock = kWriter;
  return 0;
}

int pthread_rwlock_timedrdlock(pthread_rwlock_t* lock, const struct timespec* deadline) { return wait_if_busy(pthread_rwlock_tryrdlock(lock), deadline); }
int pthread_rwlock_timedwrlock(pthread_rwlock_t* lock, const struct timespec* deadline) { return wait_if_busy(pthread_rwlock_trywrlock(lock), deadline); }
int pthread_rwlock_rdlock(pthread_rwlock_t* lock) { return pthread_rwlock_timedrdlock(lock, NULL); }
int pthread_rwlock_wrlock(pthread_rwlock_t* lock) { return pthread_rwlock_timedwrlock(lock, NULL); }

int pthread_rwlock_unlock(pthread_rwlock_t* lock) {
  if (!lock->_rw_lock) return EPERM;
  lock->_rw_lock = lock->_rw_lock == kWriter ? 0 : lock->_rw_lock - 1;
  return 0;
}

int pthread_spin_init(pthread_spinlock_t* lock, int) { return *lock = 0; }
int pthread_spin_destroy(pthread_spinlock_t* lock) { return *lock ? EBUSY : 0; }
int pthread_spin_trylock(pthread_spinlock_t* lock) { return *lock ? EBUSY : (*lock = 1, 0); }
int pthread_spin_lock(pthread_spinlock_t* lock) { return wait_if_busy(pthread_spin_trylock(lock), NULL); }
int pthread_spin_unlock(pthread_spinlock_t* lock) { return *lock = 0; }

int pthread_barrier_init(pthread_barrier_t* barrier, const pthread_barrierattr_t*, unsigned count) {
  if (!count) return EINVAL;
  barrier->_b_limit = count;
  return 0;
}

int pthread_barrier_destroy(pthread_barrier_t*) { return 0; }

int pthread_barrier_wait(pthread_barrier_t* barrier) {
  if (barrier->_b_limit != 1) deadlock();
  return PTHREAD_BARRIER_SERIAL_THREAD;
}
