// The machine: its name, its memory, its log, and what its processes share.

#include <mqueue.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/membarrier.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <syslog.h>
#include <unistd.h>

#include "wasm_rules/libs/libc/fail.h"

int uname(struct utsname* names) { return *names = (struct utsname){}, fail(ENOSYS); }
int sysinfo(struct sysinfo* facts) { return *facts = (struct sysinfo){}, fail(ENOSYS); }
int gethostname(char*, size_t) { return fail(ENOSYS); }
int getdomainname(char*, size_t) { return fail(ENOSYS); }
int sethostname(const char*, size_t) { return fail(EPERM); }
int setdomainname(const char*, size_t) { return fail(EPERM); }
int getloadavg(double*, int) { return -1; }
long gethostid(void) { __builtin_trap(); }

// The heap is the allocator's, and the host may page any of it out.
int brk(void*) { return fail(ENOMEM); }
void* sbrk(intptr_t) { return (void*)fail(ENOMEM); }
int mlock(const void*, size_t) { return fail(EPERM); }
int mlock2(const void*, size_t, unsigned) { return fail(EPERM); }
int mlockall(int) { return fail(EPERM); }
int munlock(const void*, size_t) { return fail(EPERM); }
int munlockall(void) { return fail(EPERM); }
int mincore(void*, size_t, unsigned char*) { return fail(ENOSYS); }
int membarrier(int, int) { return fail(ENOSYS); }
int remap_file_pages(void*, size_t, int, size_t, int) { return fail(ENOSYS); }

// As on a system where no logger listens, a message is lost.
void openlog(const char*, int, int) {}
void syslog(int, const char*, ...) {}
void vsyslog(int, const char*, va_list) {}
void closelog(void) {}

int setlogmask(int mask) {
  static int current = 0xff;
  const int old = current;
  if (mask) current = mask;
  return old;
}

int memfd_create(const char*, unsigned) { return fail(ENOSYS); }
int shm_open(const char*, int, mode_t) { return fail(EACCES); }
int shm_unlink(const char*) { return fail(ENOENT); }
sem_t* sem_open(const char*, int, ...) { return fail_with_null(EACCES); }
int sem_close(sem_t*) { return fail(EINVAL); }
int sem_unlink(const char*) { return fail(ENOENT); }

mqd_t mq_open(const char*, int, ...) { return fail(EACCES); }
int mq_unlink(const char*) { return fail(ENOENT); }
int mq_close(mqd_t) { return fail(EBADF); }
int mq_getattr(mqd_t, struct mq_attr*) { return fail(EBADF); }
int mq_setattr(mqd_t, const struct mq_attr*, struct mq_attr*) { return fail(EBADF); }
int mq_notify(mqd_t, const struct sigevent*) { return fail(EBADF); }
int mq_send(mqd_t, const char*, size_t, unsigned) { return fail(EBADF); }
int mq_timedsend(mqd_t, const char*, size_t, unsigned, const struct timespec*) { return fail(EBADF); }
ssize_t mq_receive(mqd_t, char*, size_t, unsigned*) { return fail(EBADF); }
ssize_t mq_timedreceive(mqd_t, char*, size_t, unsigned*, const struct timespec*) { return fail(EBADF); }

int msgget(key_t, int) { return fail(ENOSPC); }
int msgctl(int, int, struct msqid_ds*) { return fail(EINVAL); }
int msgsnd(int, const void*, size_t, int) { return fail(EINVAL); }
ssize_t msgrcv(int, void*, size_t, long, int) { return fail(EINVAL); }
int semget(key_t, int, int) { return fail(ENOSPC); }
int semctl(int, int, int, ...) { return fail(EINVAL); }
int semop(int, struct sembuf*, size_t) { return fail(EINVAL); }
int semtimedop(int, struct sembuf*, size_t, const struct timespec*) { return fail(EINVAL); }
int shmget(key_t, size_t, int) { return fail(ENOSPC); }
int shmctl(int, int, struct shmid_ds*) { return fail(EINVAL); }
void* shmat(int, const void*, int) { return (void*)fail(EINVAL); }
int shmdt(const void*) { return fail(EINVAL); }
