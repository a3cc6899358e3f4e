// WASI has no working folder, so after a chdir each relative path gets an absolute one put before it.

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "wasm_rules/libs/wasi/host_folders.h"
#include "wasm_rules/libs/wasi/wasi.h"

static char working_folder[PATH_MAX];  // Empty until the first chdir.

const char* __wasi_from_working_folder(const char* path) {
  // A call has at most two paths.
  static char joined[2][PATH_MAX];
  static int turn;
  if (!*working_folder || !*path || *path == '/') return path;
  if (strlen(working_folder) + 1 + strlen(path) >= PATH_MAX) return "";
  char* const result = joined[turn ^= 1];
  strcpy(stpcpy(stpcpy(result, working_folder), "/"), path);
  return result;
}

// The first working folder is the root, unless the host also gives it under its real path.
static bool name_the_first_folder(char name[static PATH_MAX]) {
  const int folder = __wasi_resolve(AT_FDCWD, (intptr_t)".").folder;
  if (folder < 0) return false;
  for (int fd = 3; read_name(fd, name); ++fd) {
    if (*name == '/' && name[1] && same_folder(fd, folder)) return true;
  }
  strcpy(name, "/");
  return true;
}

int __syscall_getcwd(intptr_t result, size_t size) {
  char first[PATH_MAX];
  if (!*working_folder && !name_the_first_folder(first)) return -ENOENT;
  const size_t length = strlcpy((char*)result, *working_folder ? working_folder : first, size);
  return length < size ? (int)length + 1 : -ERANGE;
}

int __syscall_chdir(intptr_t path) {
  char real[PATH_MAX];
  struct stat status;
  if (!realpath((const char*)path, real) || stat(real, &status)) return -errno;
  if (!S_ISDIR(status.st_mode)) return -ENOTDIR;
  strcpy(working_folder, real);
  return 0;
}
