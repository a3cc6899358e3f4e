// WASI's calls on a descriptor, as musl makes them: by the module's number.

#include "wasm_rules/libs/wasi/imports.h"
#include "wasm_rules/libs/wasi/same_numbers.h"

__wasi_errno_t __wasi_fd_close(__wasi_fd_t fd) {
  const int host = __wasi_host_descriptor(fd);
  return __wasi_release_descriptor(fd) ? __host_fd_close(host) : 0;
}

#define FORWARD(name, ...) return __host_##name(__wasi_host_descriptor(fd) __VA_OPT__(, ) __VA_ARGS__)

__wasi_errno_t __wasi_fd_fdstat_get(__wasi_fd_t fd, __wasi_fdstat_t* status) { FORWARD(fd_fdstat_get, status); }
__wasi_errno_t __wasi_fd_fdstat_set_flags(__wasi_fd_t fd, __wasi_fdflags_t flags) { FORWARD(fd_fdstat_set_flags, flags); }
__wasi_errno_t __wasi_fd_filestat_get(__wasi_fd_t fd, __wasi_filestat_t* status) { FORWARD(fd_filestat_get, status); }
__wasi_errno_t __wasi_fd_filestat_set_size(__wasi_fd_t fd, __wasi_filesize_t size) { FORWARD(fd_filestat_set_size, size); }
__wasi_errno_t __wasi_fd_sync(__wasi_fd_t fd) { FORWARD(fd_sync); }

__wasi_errno_t __wasi_fd_filestat_set_times(__wasi_fd_t fd, __wasi_timestamp_t accessed, __wasi_timestamp_t modified, __wasi_fstflags_t flags) {
  FORWARD(fd_filestat_set_times, accessed, modified, flags);
}

__wasi_errno_t __wasi_fd_read(__wasi_fd_t fd, const __wasi_iovec_t* parts, size_t count, __wasi_size_t* size) { FORWARD(fd_read, parts, count, size); }
__wasi_errno_t __wasi_fd_write(__wasi_fd_t fd, const __wasi_ciovec_t* parts, size_t count, __wasi_size_t* size) { FORWARD(fd_write, parts, count, size); }

__wasi_errno_t __wasi_fd_pread(__wasi_fd_t fd, const __wasi_iovec_t* parts, size_t count, __wasi_filesize_t offset, __wasi_size_t* size) {
  FORWARD(fd_pread, parts, count, offset, size);
}

__wasi_errno_t __wasi_fd_pwrite(__wasi_fd_t fd, const __wasi_ciovec_t* parts, size_t count, __wasi_filesize_t offset, __wasi_size_t* size) {
  FORWARD(fd_pwrite, parts, count, offset, size);
}

__wasi_errno_t __wasi_fd_readdir(__wasi_fd_t fd, uint8_t* buffer, __wasi_size_t capacity, __wasi_dircookie_t cookie, __wasi_size_t* size) {
  FORWARD(fd_readdir, buffer, capacity, cookie, size);
}

__wasi_errno_t __wasi_fd_seek(__wasi_fd_t fd, __wasi_filedelta_t offset, __wasi_whence_t whence, __wasi_filesize_t* position) {
  FORWARD(fd_seek, offset, whence, position);
}
