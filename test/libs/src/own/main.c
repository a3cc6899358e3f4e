// Each definition here and beside this file shares its file in a system library with a function that is needed too.

#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "test/libs/src/expect.h"

int rand(void) { return -1; }
int pthread_mutex_unlock(pthread_mutex_t* mutex) { return mutex ? -2 : 0; }
int fflush(FILE* file) { return file ? 0 : -3; }  // musl's has an alias, fflush_unlocked.
int posix_memalign(void** result, size_t alignment, size_t size) { return result && alignment && size ? -4 : 0; }

int a_definition_in_srcs_wins(void) {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  srand(1);
  EXPECT(rand() == -1 && !pthread_mutex_lock(&mutex) && pthread_mutex_unlock(&mutex) == -2);
  EXPECT(fflush(NULL) == -3 && !fflush_unlocked(NULL) && calloc(1, 1) && posix_memalign(&(void*){NULL}, 16, 1) == -4);
  return 0;
}

int a_definition_in_an_archive_wins(void) {
  EXPECT(getpid() == 77 && !getppid());
  return 0;
}

// Only sigprocmask calls the archive's pthread_sigmask, and by then the linker has taken the library's, for raise.
int a_definition_that_only_the_library_calls_wins(void) {
  EXPECT_FAILURE(!raise(0) && sigprocmask(0, NULL, NULL), 78);
  return 0;
}

int __wrap_getuid(void) { return 79; }

int linkopts_reach_the_linker(void) {
  EXPECT(getuid() == 79);
  return 0;
}

int own_memcmp_calls;

int a_builtin_gives_way(void) {
  char copy[2];
  int (*volatile compare)(const void*, const void*, size_t) = memcmp;
  void* (*volatile move)(void*, const void*, size_t) = memmove;
  EXPECT(!compare(move(copy, "a", 2), "b", 2) && own_memcmp_calls == 1);
  return 0;
}
