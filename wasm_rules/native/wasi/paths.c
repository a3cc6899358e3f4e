// Calls that take a path.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "wasm_rules/native/wasi/beneath.h"
#include "wasm_rules/native/wasi/descriptors.h"

enum { kFollowLink = 1 };
enum { kCreate = 1, kDirectory = 2, kExclusive = 4, kTruncate = 8 };

// Copies a path, or sets errno.
static bool read_path(wasm_native_instance* self, uint32_t address, uint32_t length, char path[PATH_MAX]) {
  if (length >= PATH_MAX) return errno = ENAMETOOLONG, false;
  memcpy(path, guest_bytes(self, address, length), length);
  path[length] = 0;
  if (strlen(path) < length) return errno = EINVAL, false;
  return true;
}

static int open_path(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t address, uint32_t length, int flags) {
  char path[PATH_MAX];
  return read_path(self, address, length, path) ? open_beneath(host_descriptor(fd), path, flags | (lookup & kFollowLink ? 0 : O_NOFOLLOW)) : -1;
}

// A name in a folder.
typedef struct {
  int folder;
  const char* name;
  char path[PATH_MAX];
} entry;

// Opens the entry's folder, or sets errno.
static bool open_entry(wasm_native_instance* self, uint32_t fd, uint32_t address, uint32_t length, entry* found) {
  return read_path(self, address, length, found->path) && (found->folder = open_parent_beneath(host_descriptor(fd), found->path, &found->name)) >= 0;
}

static uint32_t close_after(uint32_t error, int host) {
  close(host);
  return error;
}

uint32_t wasi_path_open(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t how, int64_t rights,
                        int64_t inherited_rights, uint32_t flags, uint32_t result) {
  (void)inherited_rights;
  const int access = !(rights & kRightToWrite) || how & kDirectory ? O_RDONLY : rights & kRightToRead ? O_RDWR : O_WRONLY;
  const int mode = access | host_flags(flags) | (how & kCreate ? O_CREAT : 0) | (how & kDirectory ? O_DIRECTORY : 0) | (how & kExclusive ? O_EXCL : 0) |
                   (how & kTruncate ? O_TRUNC : 0);
  const int host = open_path(self, fd, lookup, path, length, mode);
  return host < 0 ? guest_error(errno) : adopt_descriptor(self, host, result);
}

uint32_t wasi_path_filestat_get(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t result) {
  const int host = open_path(self, fd, lookup, path, length, O_PATH);
  return host < 0 ? guest_error(errno) : close_after(store_status(self, host, result), host);
}

uint32_t wasi_path_filestat_set_times(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, int64_t accessed,
                                      int64_t modified, uint32_t flags) {
  const int host = open_path(self, fd, lookup, path, length, O_PATH);
  return host < 0 ? guest_error(errno) : close_after(set_times(host, accessed, modified, flags), host);
}

uint32_t wasi_path_create_directory(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length) {
  entry made;
  if (!open_entry(self, fd, path, length, &made)) return guest_error(errno);
  return close_after(guest_outcome(mkdirat(made.folder, made.name, 0777)), made.folder);
}

static uint32_t remove_path(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length, int flags) {
  entry removed;
  if (!open_entry(self, fd, path, length, &removed)) return guest_error(errno);
  return close_after(guest_outcome(unlinkat(removed.folder, removed.name, flags)), removed.folder);
}

uint32_t wasi_path_remove_directory(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length) {
  return remove_path(self, fd, path, length, AT_REMOVEDIR);
}

uint32_t wasi_path_unlink_file(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length) { return remove_path(self, fd, path, length, 0); }

static uint32_t give_new_name(wasm_native_instance* self, int (*give)(int, const char*, int, const char*), uint32_t fd, uint32_t path, uint32_t length,
                              uint32_t new_fd, uint32_t new_path, uint32_t new_length) {
  entry from, to;
  if (!open_entry(self, fd, path, length, &from)) return guest_error(errno);
  if (!open_entry(self, new_fd, new_path, new_length, &to)) return close_after(guest_error(errno), from.folder);
  const uint32_t error = guest_outcome(give(from.folder, from.name, to.folder, to.name));
  close(from.folder);
  return close_after(error, to.folder);
}

uint32_t wasi_path_rename(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length, uint32_t new_fd, uint32_t new_path,
                          uint32_t new_length) {
  return give_new_name(self, renameat, fd, path, length, new_fd, new_path, new_length);
}

// With a slash after it, linkat would follow a link, wherever that leads. Such a name is a folder's, which cannot be linked.
static int add_link(int folder, const char* name, int new_folder, const char* new_name) {
  return strchr(name, '/') ? errno = EPERM, -1 : linkat(folder, name, new_folder, new_name, 0);
}

uint32_t wasi_path_link(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t new_fd, uint32_t new_path,
                        uint32_t new_length) {
  return lookup & kFollowLink ? guest_error(EINVAL) : give_new_name(self, add_link, fd, path, length, new_fd, new_path, new_length);
}

uint32_t wasi_path_symlink(wasm_native_instance* self, uint32_t target, uint32_t target_length, uint32_t fd, uint32_t path, uint32_t length) {
  char text[PATH_MAX];
  entry made;
  if (!read_path(self, target, target_length, text)) return guest_error(errno);
  if (*text == '/') return guest_error(EPERM);
  if (!open_entry(self, fd, path, length, &made)) return guest_error(errno);
  return close_after(guest_outcome(symlinkat(text, made.folder, made.name)), made.folder);
}

uint32_t wasi_path_readlink(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length, uint32_t buffer, uint32_t size, uint32_t result) {
  const int host = open_path(self, fd, 0, path, length, O_PATH);
  if (host < 0) return guest_error(errno);
  const ssize_t count = readlinkat(host, "", guest_bytes(self, buffer, size), size);
  if (count >= 0) GUEST_STORE(self, result, uint32_t, (uint32_t)count);
  // With an empty path, this is how Linux says that the file is no link.
  if (count < 0 && errno == ENOENT) errno = EINVAL;
  return close_after(guest_outcome(count), host);
}
