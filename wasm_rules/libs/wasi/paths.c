// System calls that take a path.

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "wasm_rules/libs/wasi/host_folders.h"
#include "wasm_rules/libs/wasi/same_numbers.h"
#include "wasm_rules/libs/wasi/wasi.h"

// working_folder.c has the real one, for a module that calls chdir.
__attribute__((weak)) const char* __wasi_from_working_folder(const char* path) { return path; }

static bool has_a_longer_name(int folder) {
  char name[PATH_MAX];
  for (int fd = 3; read_name(fd, name); ++fd) {
    if (*skip_dots_and_slashes(name) && same_folder(fd, folder)) return true;
  }
  return false;
}

// The longest name that leads the path wins. A host that gives only one of "." and "/" means it for both, unless
// it gives that folder under its real path too: it is then not the root, and an absolute path must not end up in it.
static wasi_path find_in_host_folders(const char* path) {
  const char* const bare = skip_dots_and_slashes(path);
  wasi_path found = {.folder = -1, .name = bare};
  int stand_in = -1;
  char name[PATH_MAX];
  for (int fd = 3; read_name(fd, name); ++fd) {
    const char* const prefix = skip_dots_and_slashes(name);
    size_t length = strlen(prefix);
    while (length && prefix[length - 1] == '/') --length;
    if (!length && *path == '/' && has_a_longer_name(fd)) continue;
    if (!length) stand_in = fd;
    const bool leads = (*name == '/') == (*path == '/') && (!length || (!strncmp(bare, prefix, length) && (!bare[length] || bare[length] == '/')));
    if (leads && bare + length >= found.name) found = (wasi_path){.folder = fd, .name = bare + length};
  }
  if (found.folder < 0) found.folder = stand_in;
  found.name = skip_dots_and_slashes(found.name);
  if (!*found.name) found.name = ".";
  return found;
}

wasi_path __wasi_resolve(int folder, intptr_t address) {
  const char* const path = folder == AT_FDCWD ? __wasi_from_working_folder((const char*)address) : (const char*)address;
  wasi_path found = {.folder = *path ? __wasi_host_descriptor(folder) : -1, .name = path};
  if (*path == '/' || (*path && folder == AT_FDCWD)) found = find_in_host_folders(path);
  found.length = strlen(found.name);
  return found;
}

static __wasi_rights_t rights_withheld(int flags) {
  const __wasi_rights_t reading = __WASI_RIGHTS_FD_READ | __WASI_RIGHTS_FD_READDIR;
  const __wasi_rights_t writing = __WASI_RIGHTS_FD_WRITE | __WASI_RIGHTS_FD_DATASYNC | __WASI_RIGHTS_FD_ALLOCATE | __WASI_RIGHTS_FD_FILESTAT_SET_SIZE;
  return flags & O_RDWR ? 0 : flags & O_WRONLY ? reading : writing;
}

int __syscall_openat(int folder, intptr_t name, int flags, ...) {
  const wasi_path path = __wasi_resolve(folder, name);
  __wasi_fdstat_t parent;
  if (path.folder < 0) return -ENOENT;
  __wasi_errno_t error = __host_fd_fdstat_get(path.folder, &parent);
  if (error) return -error;
  const __wasi_oflags_t how = (flags & O_CREAT ? __WASI_OFLAGS_CREAT : 0) | (flags & O_DIRECTORY ? __WASI_OFLAGS_DIRECTORY : 0) |
                              (flags & O_EXCL ? __WASI_OFLAGS_EXCL : 0) | (flags & O_TRUNC ? __WASI_OFLAGS_TRUNC : 0);
  __wasi_fd_t fd;
  error = __wasi_path_open(path.folder, flags & O_NOFOLLOW ? 0 : __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW, path.name, path.length, how,
                           parent.fs_rights_inheriting & ~rights_withheld(flags), parent.fs_rights_inheriting,
                           flags & O_APPEND ? __WASI_FDFLAGS_APPEND : 0, &fd);
  return error ? -error : __wasi_adopt_descriptor(fd);
}

int __syscall_mkdirat(int folder, intptr_t name, int mode) {
  (void)mode;  // WASI has no permissions.
  const wasi_path path = __wasi_resolve(folder, name);
  return path.folder < 0 ? -ENOENT : -__wasi_path_create_directory(path.folder, path.name, path.length);
}

int __syscall_unlinkat(int folder, intptr_t name, int flags) {
  const wasi_path path = __wasi_resolve(folder, name);
  if (path.folder < 0) return -ENOENT;
  if (flags & AT_REMOVEDIR) return -__wasi_path_remove_directory(path.folder, path.name, path.length);
  return -__wasi_path_unlink_file(path.folder, path.name, path.length);
}

int __syscall_rmdir(intptr_t name) { return __syscall_unlinkat(AT_FDCWD, name, AT_REMOVEDIR); }

int __syscall_renameat(int old_folder, intptr_t old_name, int new_folder, intptr_t new_name) {
  const wasi_path from = __wasi_resolve(old_folder, old_name), to = __wasi_resolve(new_folder, new_name);
  if (from.folder < 0 || to.folder < 0) return -ENOENT;
  return -__wasi_path_rename(from.folder, from.name, from.length, to.folder, to.name, to.length);
}
