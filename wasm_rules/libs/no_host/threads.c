// No second thread starts, and the first has no scheduler to ask.

#include <pthread.h>
#include <sched.h>
#include <threads.h>

#include "wasm_rules/libs/libc/fail.h"

int pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*) { return EAGAIN; }
int pthread_join(pthread_t thread, void**) { return thread == pthread_self() ? EDEADLK : ESRCH; }
int pthread_tryjoin_np(pthread_t thread, void** result) { return pthread_join(thread, result); }
int pthread_timedjoin_np(pthread_t thread, void** result, const struct timespec*) { return pthread_join(thread, result); }
int pthread_detach(pthread_t thread) { return thread == pthread_self() ? 0 : ESRCH; }
int pthread_cancel(pthread_t thread) { return thread == pthread_self() ? ENOSYS : ESRCH; }

int thrd_create(thrd_t*, thrd_start_t, void*) { return thrd_error; }
int thrd_join(thrd_t, int*) { return thrd_error; }
int thrd_detach(thrd_t thread) { return pthread_detach(thread) ? thrd_error : thrd_success; }

int pthread_getcpuclockid(pthread_t, clockid_t*) { return ENOENT; }
int pthread_getschedparam(pthread_t, int*, struct sched_param*) { return ENOSYS; }
int pthread_setschedparam(pthread_t, int, const struct sched_param*) { return ENOTSUP; }
int pthread_setschedprio(pthread_t, int) { return EPERM; }
int pthread_setaffinity_np(pthread_t, size_t, const cpu_set_t*) { return ENOSYS; }

int sched_get_priority_max(int) { return fail(EINVAL); }
int sched_get_priority_min(int) { return fail(EINVAL); }
int sched_getparam(pid_t, struct sched_param*) { return fail(EPERM); }
int sched_setparam(pid_t, const struct sched_param*) { return fail(EPERM); }
int sched_getscheduler(pid_t) { return fail(EPERM); }
int sched_setscheduler(pid_t, int, const struct sched_param*) { return fail(EPERM); }
int sched_setaffinity(pid_t, size_t, const cpu_set_t*) { return fail(EPERM); }
int sched_rr_get_interval(pid_t, struct timespec*) { return fail(ENOSYS); }
