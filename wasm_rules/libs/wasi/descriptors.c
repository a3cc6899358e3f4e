// Calls on an open file, beyond those that musl makes of WASI itself.

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

#include "wasm_rules/libs/wasi/wasi.h"

int __syscall_fcntl64(int fd, int command, ...) {
  __wasi_fdstat_t status;
  const __wasi_errno_t error = __wasi_fd_fdstat_get(fd, &status);
  if (error) return -error;
  if (command == F_GETFL) {
    const int access = !(status.fs_rights_base & __WASI_RIGHTS_FD_WRITE) ? O_RDONLY : status.fs_rights_base & __WASI_RIGHTS_FD_READ ? O_RDWR : O_WRONLY;
    return access | (status.fs_flags & __WASI_FDFLAGS_APPEND ? O_APPEND : 0) | (status.fs_flags & __WASI_FDFLAGS_NONBLOCK ? O_NONBLOCK : 0);
  }
  if (command != F_SETFL) return -EINVAL;
  va_list rest;
  va_start(rest, command);
  const int flags = va_arg(rest, int);
  va_end(rest);
  return -__wasi_fd_fdstat_set_flags(fd, (flags & O_APPEND ? __WASI_FDFLAGS_APPEND : 0) | (flags & O_NONBLOCK ? __WASI_FDFLAGS_NONBLOCK : 0));
}

// fopen asks for the size of a terminal, which WASI cannot tell.
int __syscall_ioctl(int fd, int request, ...) {
  (void)fd, (void)request;
  return -ENOTTY;
}

int __syscall_ftruncate64(int fd, off_t size) { return size < 0 ? -EINVAL : -__wasi_fd_filestat_set_size(fd, size); }

int __syscall_truncate64(intptr_t path, off_t size) {
  const int fd = open((const char*)path, O_WRONLY);
  if (fd < 0) return -errno;
  const int result = __syscall_ftruncate64(fd, size);
  close(fd);
  return result;
}

int __syscall_fdatasync(int fd) { return -__wasi_fd_sync(fd); }
