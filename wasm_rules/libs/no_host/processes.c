// The module is the only process, number 1, and can start no other.

#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <ulimit.h>
#include <unistd.h>
#include <wordexp.h>

#include "wasm_rules/libs/libc/fail.h"

enum { kSelf = 1 };

// It is also its own group and session, and 0 stands for the caller's.
static bool is_self(pid_t id) { return !id || id == kSelf; }

pid_t getpid(void) { return kSelf; }
pid_t gettid(void) { return kSelf; }
pid_t getppid(void) { return 0; }
pid_t getpgrp(void) { return kSelf; }
pid_t getpgid(pid_t id) { return is_self(id) ? kSelf : fail(ESRCH); }
pid_t getsid(pid_t id) { return is_self(id) ? kSelf : fail(ESRCH); }
int setpgid(pid_t, pid_t) { return fail(EPERM); }
pid_t setpgrp(void) { return fail(EPERM); }
pid_t setsid(void) { return fail(EPERM); }

int kill(pid_t id, int signal) { return is_self(id) ? raise(signal) : fail(ESRCH); }
int killpg(pid_t group, int signal) { return kill(group, signal); }
int sigqueue(pid_t, int, union sigval) { return fail(EPERM); }
int sigaltstack(const stack_t*, stack_t*) { return fail(ENOSYS); }

pid_t fork(void) { return fail(ENOSYS); }
pid_t _Fork(void) { return fail(ENOSYS); }
pid_t vfork(void) { return fail(ENOSYS); }
int clone(int (*)(void*), void*, int, void*, ...) { return fail(ENOSYS); }
int daemon(int, int) { return fail(ENOSYS); }
int posix_spawn(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*, char* const*, char* const*) { return ENOSYS; }
int posix_spawnp(pid_t*, const char*, const posix_spawn_file_actions_t*, const posix_spawnattr_t*, char* const*, char* const*) { return ENOSYS; }
int wordexp(const char*, wordexp_t* words, int flags) {
  if (!(flags & WRDE_APPEND)) words->we_wordc = 0, words->we_wordv = NULL;
  return WRDE_NOSPACE;
}
void wordfree(wordexp_t*) {}

int execl(const char*, const char*, ...) { return fail(EACCES); }
int execle(const char*, const char*, ...) { return fail(EACCES); }
int execlp(const char*, const char*, ...) { return fail(EACCES); }
int execv(const char*, char* const[]) { return fail(EACCES); }
int execve(const char*, char* const[], char* const[]) { return fail(EACCES); }
int execvp(const char*, char* const[]) { return fail(EACCES); }
int execvpe(const char*, char* const[], char* const[]) { return fail(EACCES); }
int fexecve(int, char* const[], char* const[]) { return fail(EACCES); }

pid_t wait(int*) { return fail(ECHILD); }
pid_t wait3(int*, int, struct rusage*) { return fail(ECHILD); }
pid_t wait4(pid_t, int*, int, struct rusage*) { return fail(ECHILD); }
int waitid(idtype_t, id_t, siginfo_t*, int) { return fail(ECHILD); }
pid_t waitpid(pid_t, int*, int) { return fail(ECHILD); }

int getrusage(int, struct rusage* used) { return *used = (struct rusage){}, fail(ENOSYS); }
int getrlimit(int, struct rlimit* limit) { return *limit = (struct rlimit){}, fail(ENOSYS); }
int setrlimit(int, const struct rlimit*) { return fail(EPERM); }
int prlimit(pid_t, int, const struct rlimit*, struct rlimit*) { return fail(ENOSYS); }
long ulimit(int, ...) { return fail(EINVAL); }
int getdtablesize(void) { return fail(ENOSYS); }
int getpriority(int, id_t) { return fail(ENOSYS); }
int setpriority(int, id_t, int) { return fail(EPERM); }
int nice(int) { return fail(EPERM); }

int acct(const char*) { return fail(ENOSYS); }
int setns(int, int) { return fail(EPERM); }
int unshare(int) { return fail(EPERM); }
ssize_t process_vm_readv(pid_t, const struct iovec*, unsigned long, const struct iovec*, unsigned long, unsigned long) { return fail(EPERM); }
ssize_t process_vm_writev(pid_t, const struct iovec*, unsigned long, const struct iovec*, unsigned long, unsigned long) { return fail(EPERM); }
