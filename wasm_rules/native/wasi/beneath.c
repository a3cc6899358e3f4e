#define _GNU_SOURCE
#include "wasm_rules/native/wasi/beneath.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

// From <linux/openat2.h>, which older systems lack. They can still build the programs that open no file.
enum { kOpenat2 = 437, kResolveNoMagicLinks = 2, kResolveBeneath = 8 };
typedef struct {
  uint64_t flags, mode, resolve;
} open_how;

enum { kMostAttempts = 64 };

int open_beneath(int folder, const char* path, int flags) {
  const open_how how = {(uint64_t)flags, flags & O_CREAT ? 0666 : 0, kResolveBeneath | kResolveNoMagicLinks};
  int host, attempts = 0;
  // A rename anywhere in the system makes the kernel unsure of a "..".
  do {
    host = (int)syscall(kOpenat2, folder, path, &how, sizeof how);
  } while (host < 0 && errno == EAGAIN && ++attempts < kMostAttempts);
  if (host < 0 && errno == EXDEV) errno = EPERM;
  return host;
}

int open_parent_beneath(int folder, char* path, const char** name) {
  char* last = path + strspn(path, "/");
  for (char* at = last; *at; ++at) {
    if (at[0] == '/' && at[1] && at[1] != '/') last = at + 1;
  }
  const char first = *last;
  *last = 0;
  const int parent = open_beneath(folder, *path ? path : ".", O_PATH | O_DIRECTORY);
  *last = first;
  *name = last;
  return parent;
}
