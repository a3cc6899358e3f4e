// Hard and symbolic links.

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "wasm_rules/libs/wasi/host_folders.h"
#include "wasm_rules/libs/wasi/wasi.h"

int __syscall_linkat(int old_folder, intptr_t old_name, int new_folder, intptr_t new_name, int flags) {
  if (flags) return -EINVAL;  // Hosts ignore or refuse AT_SYMLINK_FOLLOW.
  const wasi_path from = __wasi_resolve(old_folder, old_name), to = __wasi_resolve(new_folder, new_name);
  if (from.folder < 0 || to.folder < 0) return -ENOENT;
  return -__wasi_path_link(from.folder, 0, from.name, from.length, to.folder, to.name, to.length);
}

int __syscall_symlinkat(intptr_t address, int folder, intptr_t name) {
  const char* const target = (const char*)address;
  const wasi_path path = __wasi_resolve(folder, name);
  return path.folder < 0 || !*target ? -ENOENT : -__wasi_path_symlink(target, strlen(target), path.folder, path.name, path.length);
}

static bool leads_to_a_host_folder(const char* path) {
  char name[PATH_MAX];
  const size_t length = strlen(path);
  for (int fd = 3; length && read_name(fd, name); ++fd) {
    if (!strncmp(name, path, length) && name[length] == '/') return true;
  }
  return false;
}

int __syscall_readlinkat(int folder, intptr_t name, intptr_t result, size_t capacity) {
  const wasi_path path = __wasi_resolve(folder, name);
  // realpath asks about each folder on its way, and the module cannot see those above its own.
  if (path.folder < 0) return leads_to_a_host_folder((const char*)name) ? -EINVAL : -ENOENT;

  // POSIX cuts a target to fit, where wazero fails.
  uint8_t target[PATH_MAX];
  __wasi_size_t size;
  const __wasi_errno_t error = __wasi_path_readlink(path.folder, path.name, path.length, target, sizeof target, &size);
  if (error) return -error;
  if (size > capacity) size = capacity;
  memcpy((void*)result, target, size);
  return (int)size;
}
