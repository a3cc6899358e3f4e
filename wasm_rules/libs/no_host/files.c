// No path names a file, and no descriptor is open, not even those of the standard streams.
// These are the system calls beneath musl: WASI's return an error number, and the others minus that.

#include <dirent.h>
#include <stdint.h>
#include <wasi/api.h>

#include "wasm_rules/libs/libc/fail.h"

__wasi_errno_t __wasi_fd_close(__wasi_fd_t) { return EBADF; }
__wasi_errno_t __wasi_fd_fdstat_get(__wasi_fd_t, __wasi_fdstat_t*) { return EBADF; }
__wasi_errno_t __wasi_fd_pread(__wasi_fd_t, const __wasi_iovec_t*, size_t, __wasi_filesize_t, __wasi_size_t*) { return EBADF; }
__wasi_errno_t __wasi_fd_pwrite(__wasi_fd_t, const __wasi_ciovec_t*, size_t, __wasi_filesize_t, __wasi_size_t*) { return EBADF; }
__wasi_errno_t __wasi_fd_read(__wasi_fd_t, const __wasi_iovec_t*, size_t, __wasi_size_t*) { return EBADF; }
__wasi_errno_t __wasi_fd_seek(__wasi_fd_t, __wasi_filedelta_t, __wasi_whence_t, __wasi_filesize_t*) { return EBADF; }
__wasi_errno_t __wasi_fd_sync(__wasi_fd_t) { return EBADF; }
__wasi_errno_t __wasi_fd_write(__wasi_fd_t, const __wasi_ciovec_t*, size_t, __wasi_size_t*) { return EBADF; }

int __syscall_dup(int) { return -EBADF; }
int __syscall_dup3(int, int, int) { return -EBADF; }
int __syscall_fcntl64(int, int, ...) { return -EBADF; }
int __syscall_fdatasync(int) { return -EBADF; }
int __syscall_fstat64(int, intptr_t) { return -EBADF; }
int __syscall_ftruncate64(int, off_t) { return -EBADF; }
int __syscall_ioctl(int, int, ...) { return -EBADF; }

int __syscall_chdir(intptr_t) { return -ENOENT; }
int __syscall_faccessat(int, intptr_t, int, int) { return -ENOENT; }
int __syscall_getcwd(intptr_t, size_t) { return -ENOENT; }
int __syscall_linkat(int, intptr_t, int, intptr_t, int) { return -ENOENT; }
int __syscall_lstat64(intptr_t, intptr_t) { return -ENOENT; }
int __syscall_mkdirat(int, intptr_t, int) { return -ENOENT; }
int __syscall_newfstatat(int, intptr_t, intptr_t, int) { return -ENOENT; }
int __syscall_openat(int, intptr_t, int, ...) { return -ENOENT; }
int __syscall_readlinkat(int, intptr_t, intptr_t, size_t) { return -ENOENT; }
int __syscall_renameat(int, intptr_t, int, intptr_t) { return -ENOENT; }
int __syscall_rmdir(intptr_t) { return -ENOENT; }
int __syscall_stat64(intptr_t, intptr_t) { return -ENOENT; }
int __syscall_symlinkat(intptr_t, int, intptr_t) { return -ENOENT; }
int __syscall_truncate64(intptr_t, off_t) { return -ENOENT; }
int __syscall_unlinkat(int, intptr_t, int) { return -ENOENT; }
int __syscall_utimensat(int, intptr_t path, intptr_t, int) { return path ? -ENOENT : -EBADF; }

DIR* opendir(const char*) { return fail_with_null(ENOENT); }
DIR* fdopendir(int) { return fail_with_null(EBADF); }
struct dirent* readdir(DIR*) { return fail_with_null(EBADF); }
int closedir(DIR*) { return fail(EBADF); }
int dirfd(DIR*) { return fail(EINVAL); }
long telldir(DIR*) { return fail(EBADF); }
void rewinddir(DIR*) {}
void seekdir(DIR*, long) {}
