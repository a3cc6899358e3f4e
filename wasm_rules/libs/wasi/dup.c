// WASI cannot give one open file two numbers, so a module that calls dup keeps numbers of its own. See same_numbers.h.

#include <errno.h>
#include <fcntl.h>
#include <limits.h>

#include "wasm_rules/libs/wasi/imports.h"

enum { kMostOpen = 1024, kFirstFolder = 3, kClosed = INT_MAX };  // The host refuses kClosed with EBADF.

// The host's descriptor for each of ours. At first they are the same: the standard streams, and what follows them.
static int* table(void) {
  static int hosts[kMostOpen];
  static bool filled;
  if (filled) return hosts;
  __wasi_fdstat_t unused;
  for (int fd = 0; fd < kMostOpen; ++fd) {
    const bool ended = fd > kFirstFolder && hosts[fd - 1] == kClosed;
    hosts[fd] = ended || __host_fd_fdstat_get(fd, &unused) ? kClosed : fd;
  }
  filled = true;
  return hosts;
}

static bool is_number(int fd) { return fd >= 0 && fd < kMostOpen; }

static int lowest_number_of(int host) {
  for (int fd = 0; fd < kMostOpen; ++fd) {
    if (table()[fd] == host) return fd;
  }
  return -1;
}

static int give_a_number(int host) {
  const int fd = lowest_number_of(kClosed);
  if (fd < 0) return -EMFILE;
  table()[fd] = host;
  return fd;
}

int __wasi_host_descriptor(int fd) { return is_number(fd) ? table()[fd] : kClosed; }

int __wasi_adopt_descriptor(int host) {
  const int fd = give_a_number(host);
  if (fd < 0) (void)__host_fd_close(host);
  return fd;
}

bool __wasi_release_descriptor(int fd) {
  const int host = __wasi_host_descriptor(fd);
  if (host == kClosed) return true;
  table()[fd] = kClosed;
  // Every path leads through one of the host's folders, so those stay open.
  __wasi_prestat_t unused;
  return lowest_number_of(host) < 0 && __wasi_fd_prestat_get(host, &unused);
}

int __syscall_dup(int fd) {
  const int host = __wasi_host_descriptor(fd);
  return host == kClosed ? -EBADF : give_a_number(host);
}

int __syscall_dup3(int fd, int copy, int flags) {
  if (fd == copy || flags & ~O_CLOEXEC) return -EINVAL;
  const int host = __wasi_host_descriptor(fd);
  if (host == kClosed || !is_number(copy)) return -EBADF;
  (void)__wasi_fd_close(copy);
  table()[copy] = host;
  return copy;
}
