// Calls that take a path.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "wasm_rules/native/wasi/descriptors.h"

enum { kFollowLink = 1 };
enum { kCreate = 1, kDirectory = 2, kExclusive = 4, kTruncate = 8 };

static bool climbs_out(const char* path) {
  if (*path == '/') return true;
  for (int depth = 0; *path; path += strspn(path, "/")) {
    const size_t length = strcspn(path, "/");
    const bool dots = length <= 2 && strspn(path, ".") == length;
    depth += !dots ? 1 : length == 2 ? -1 : 0;
    if (depth < 0) return true;
    path += length;
  }
  return false;
}

// Copies a path that stays under its folder, or sets errno.
static bool read_path(wasm_native_instance* self, uint32_t address, uint32_t length, char path[PATH_MAX]) {
  if (length >= PATH_MAX) return errno = ENAMETOOLONG, false;
  memcpy(path, guest_bytes(self, address, length), length);
  path[length] = 0;
  if (strlen(path) < length) return errno = EINVAL, false;
  if (climbs_out(path)) return errno = EPERM, false;
  return true;
}

uint32_t wasi_path_open(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t how, int64_t rights,
                        int64_t inherited_rights, uint32_t flags, uint32_t result) {
  (void)inherited_rights;
  const int access = !(rights & kRightToWrite) || how & kDirectory ? O_RDONLY : rights & kRightToRead ? O_RDWR : O_WRONLY;
  const int mode = access | host_flags(flags) | (lookup & kFollowLink ? 0 : O_NOFOLLOW) | (how & kCreate ? O_CREAT : 0) |
                   (how & kDirectory ? O_DIRECTORY : 0) | (how & kExclusive ? O_EXCL : 0) | (how & kTruncate ? O_TRUNC : 0);
  char name[PATH_MAX];
  const int host = read_path(self, path, length, name) ? openat(host_descriptor(fd), name, mode, 0666) : -1;
  return host < 0 ? guest_error(errno) : adopt_descriptor(self, host, result);
}

uint32_t wasi_path_filestat_get(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t result) {
  char name[PATH_MAX];
  struct stat status;
  if (!read_path(self, path, length, name) || fstatat(host_descriptor(fd), name, &status, lookup & kFollowLink ? 0 : AT_SYMLINK_NOFOLLOW)) {
    return guest_error(errno);
  }
  return store_status(self, &status, result);
}

uint32_t wasi_path_create_directory(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length) {
  char name[PATH_MAX];
  return guest_outcome(read_path(self, path, length, name) ? mkdirat(host_descriptor(fd), name, 0777) : -1);
}

static uint32_t remove_path(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length, int flags) {
  char name[PATH_MAX];
  return guest_outcome(read_path(self, path, length, name) ? unlinkat(host_descriptor(fd), name, flags) : -1);
}

uint32_t wasi_path_remove_directory(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length) {
  return remove_path(self, fd, path, length, AT_REMOVEDIR);
}

uint32_t wasi_path_unlink_file(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length) { return remove_path(self, fd, path, length, 0); }

uint32_t wasi_path_rename(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length, uint32_t new_fd, uint32_t new_path,
                          uint32_t new_length) {
  char from[PATH_MAX], to[PATH_MAX];
  const bool valid = read_path(self, path, length, from) && read_path(self, new_path, new_length, to);
  return guest_outcome(valid ? renameat(host_descriptor(fd), from, host_descriptor(new_fd), to) : -1);
}
