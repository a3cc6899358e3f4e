// The folders that a command may use, and their names.

#define _GNU_SOURCE
#include "wasm_rules/native/wasi/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "wasm_rules/native/program/common.h"
#include "wasm_rules/native/wasi/descriptors.h"

static const char* names[kMostOpen];

// Keeps the name. If it fails, errno says why.
static bool grant(const char* path, const char* name) {
  const int host = name ? open(path, O_PATH | O_DIRECTORY) : -1;
  if (host < 0) return false;
  const uint32_t fd = adopt_folder(host);
  names[fd] = name;
  if (fd + 1 == kMostOpen) return errno = EMFILE, false;
  return true;
}

void open_folders(void) {
  // As with `bazel run`, the working directory comes under two names. A command may not need it at all.
  grant(".", ".");
  grant(".", getcwd(NULL, 0));

  const char* const variable = getenv("WASM_DIRS");
  char* list = variable ? strdup(variable) : NULL;
  for (const char* path; (path = strsep(&list, ":"));) {
    if (*path && !grant(path, *path == '/' ? path : realpath(path, NULL))) wasm_native_fail(kExitUsage, "cannot open \"%s\" of WASM_DIRS: %m", path);
  }
}

static const char* folder_name(uint32_t fd) { return host_descriptor(fd) < 0 ? NULL : names[fd]; }

uint32_t wasi_fd_prestat_get(wasm_native_instance* self, uint32_t fd, uint32_t result) {
  typedef struct {
    uint32_t kind, name_length;
  } prestat;
  const char* const name = folder_name(fd);
  if (!name) return guest_error(EBADF);
  GUEST_STORE(self, result, prestat, .name_length = (uint32_t)strlen(name));
  return 0;
}

uint32_t wasi_fd_prestat_dir_name(wasm_native_instance* self, uint32_t fd, uint32_t buffer, uint32_t size) {
  const char* const name = folder_name(fd);
  if (!name || size < strlen(name)) return guest_error(name ? ENAMETOOLONG : EBADF);
  memcpy(guest_bytes(self, buffer, size), name, strlen(name));
  return 0;
}
