// stat and access.

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <wasi/wasi-helpers.h>

#include "wasm_rules/libs/wasi/wasi.h"

static int convert(__wasi_errno_t error, const __wasi_filestat_t* file, intptr_t result) {
  // WASI has no permissions, so these are the usual ones.
  static const mode_t kModes[] = {
      [__WASI_FILETYPE_BLOCK_DEVICE] = S_IFBLK | 0644,   [__WASI_FILETYPE_CHARACTER_DEVICE] = S_IFCHR | 0644,
      [__WASI_FILETYPE_DIRECTORY] = S_IFDIR | 0755,      [__WASI_FILETYPE_REGULAR_FILE] = S_IFREG | 0644,
      [__WASI_FILETYPE_SOCKET_DGRAM] = S_IFSOCK | 0644,  [__WASI_FILETYPE_SOCKET_STREAM] = S_IFSOCK | 0644,
      [__WASI_FILETYPE_SYMBOLIC_LINK] = S_IFLNK | 0777,
  };
  if (error) return -error;
  *(struct stat*)result = (struct stat){
      .st_dev = file->dev,
      .st_ino = file->ino,
      .st_mode = kModes[file->filetype],
      .st_nlink = file->nlink,
      .st_size = file->size,
      .st_blksize = 4096,
      .st_blocks = (file->size + 511) / 512,
      .st_atim = __wasi_timestamp_to_timespec(file->atim),
      .st_mtim = __wasi_timestamp_to_timespec(file->mtim),
      .st_ctim = __wasi_timestamp_to_timespec(file->ctim),
  };
  return 0;
}

int __syscall_fstat64(int fd, intptr_t result) {
  __wasi_filestat_t file;
  return convert(__wasi_fd_filestat_get(fd, &file), &file, result);
}

int __syscall_newfstatat(int folder, intptr_t name, intptr_t result, int flags) {
  const wasi_path path = __wasi_resolve(folder, name);
  if (path.folder < 0) return -ENOENT;
  const __wasi_lookupflags_t lookup = flags & AT_SYMLINK_NOFOLLOW ? 0 : __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW;
  __wasi_filestat_t file;
  return convert(__wasi_path_filestat_get(path.folder, lookup, path.name, path.length, &file), &file, result);
}

int __syscall_stat64(intptr_t name, intptr_t result) { return __syscall_newfstatat(AT_FDCWD, name, result, 0); }

int __syscall_lstat64(intptr_t name, intptr_t result) { return __syscall_newfstatat(AT_FDCWD, name, result, AT_SYMLINK_NOFOLLOW); }

int __syscall_faccessat(int folder, intptr_t name, int mode, int flags) {
  (void)mode;  // Only existence can be asked.
  struct stat unused;
  return __syscall_newfstatat(folder, name, (intptr_t)&unused, flags);
}
