// The folders that the host gave, which are its descriptors from 3 up.
#ifndef WASM_RULES_LIBS_WASI_HOST_FOLDERS_H_
#define WASM_RULES_LIBS_WASI_HOST_FOLDERS_H_

#include <limits.h>

#include "wasm_rules/libs/wasi/imports.h"

static inline const char* skip_dots_and_slashes(const char* path) {
  while (path[0] == '/' || (path[0] == '.' && (path[1] == '/' || !path[1]))) ++path;
  return path;
}

static inline bool same_folder(int a, int b) {
  __wasi_filestat_t first, second;
  return !__host_fd_filestat_get(a, &first) && !__host_fd_filestat_get(b, &second) && first.ino && first.ino == second.ino && first.dev == second.dev;
}

static inline bool read_name(int fd, char name[static PATH_MAX]) {
  __wasi_prestat_t folder;
  if (__wasi_fd_prestat_get(fd, &folder)) return false;
  const size_t size = folder.u.dir.pr_name_len;
  if (size >= PATH_MAX || __wasi_fd_prestat_dir_name(fd, (uint8_t*)name, size)) return false;
  name[size] = 0;
  return true;
}

#endif
