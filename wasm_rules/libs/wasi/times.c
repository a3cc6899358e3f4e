// Setting the times of a file.

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "wasm_rules/libs/wasi/wasi.h"

typedef struct {
  __wasi_timestamp_t moments[2];
  __wasi_fstflags_t flags;
} file_times;

// WASI counts nanoseconds from 1970, and hosts hold that count in a signed number.
static bool convert(const struct timespec times[2], file_times* result) {
  static const __wasi_fstflags_t kGiven[] = {__WASI_FSTFLAGS_ATIM, __WASI_FSTFLAGS_MTIM}, kNow[] = {__WASI_FSTFLAGS_ATIM_NOW, __WASI_FSTFLAGS_MTIM_NOW};
  for (int i = 0; i < 2; ++i) {
    if (!times || times[i].tv_nsec == UTIME_NOW) {
      result->flags |= kNow[i];
    } else if (times[i].tv_nsec != UTIME_OMIT) {
      if (times[i].tv_nsec < 0 || times[i].tv_nsec > 999999999 || times[i].tv_sec < 0 || times[i].tv_sec >= INT64_MAX / 1000000000) return false;
      result->flags |= kGiven[i];
      result->moments[i] = times[i].tv_sec * 1000000000 + times[i].tv_nsec;
    }
  }
  return true;
}

int __syscall_utimensat(int fd, intptr_t name, intptr_t times, int flags) {
  file_times wanted = {};
  if (!convert((const struct timespec*)times, &wanted)) return -EINVAL;
  if (!name) return -__wasi_fd_filestat_set_times(fd, wanted.moments[0], wanted.moments[1], wanted.flags);

  // Asked for the times of a link, wazero would set those of its target.
  struct stat status;
  if (flags & AT_SYMLINK_NOFOLLOW && !fstatat(fd, (const char*)name, &status, AT_SYMLINK_NOFOLLOW) && S_ISLNK(status.st_mode)) return -ENOTSUP;
  const wasi_path path = __wasi_resolve(fd, name);
  if (path.folder < 0) return -ENOENT;
  return -__wasi_path_filestat_set_times(path.folder, __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW, path.name, path.length, wanted.moments[0], wanted.moments[1],
                                         wanted.flags);
}
