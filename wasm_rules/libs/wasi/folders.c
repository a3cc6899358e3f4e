// Reading a folder. musl's own needs a position in the descriptor, which WASI keeps in the caller.

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

#include "wasm_rules/libs/wasi/wasi.h"

struct __dirstream {
  int fd;
  __wasi_dircookie_t next;
  struct dirent entry;
};

DIR* fdopendir(int fd) {
  DIR* const folder = calloc(1, sizeof *folder);
  if (folder) folder->fd = fd;
  return folder;
}

DIR* opendir(const char* path) {
  const int fd = open(path, O_RDONLY | O_DIRECTORY);
  DIR* const folder = fd < 0 ? NULL : fdopendir(fd);
  if (fd >= 0 && !folder) close(fd), errno = ENOMEM;
  return folder;
}

int closedir(DIR* folder) {
  const int result = close(folder->fd);
  free(folder);
  return result;
}

int dirfd(DIR* folder) { return folder->fd; }

void rewinddir(DIR* folder) { folder->next = 0; }

struct dirent* readdir(DIR* folder) {
  static const unsigned char kTypes[] = {
      [__WASI_FILETYPE_BLOCK_DEVICE] = DT_BLK,  [__WASI_FILETYPE_CHARACTER_DEVICE] = DT_CHR, [__WASI_FILETYPE_DIRECTORY] = DT_DIR,
      [__WASI_FILETYPE_REGULAR_FILE] = DT_REG,  [__WASI_FILETYPE_SOCKET_DGRAM] = DT_SOCK,    [__WASI_FILETYPE_SOCKET_STREAM] = DT_SOCK,
      [__WASI_FILETYPE_SYMBOLIC_LINK] = DT_LNK,
  };
  struct {
    __wasi_dirent_t head;
    char name[NAME_MAX];
  } first;
  __wasi_size_t size;
  const __wasi_errno_t error = __wasi_fd_readdir(folder->fd, (uint8_t*)&first, sizeof first, folder->next, &size);
  if (error) return errno = error, NULL;
  if (size < sizeof first.head) return NULL;
  folder->next = first.head.d_next;
  if (first.head.d_namlen > NAME_MAX) return errno = EOVERFLOW, NULL;
  folder->entry = (struct dirent){.d_ino = first.head.d_ino, .d_reclen = sizeof folder->entry, .d_type = kTypes[first.head.d_type]};
  memcpy(folder->entry.d_name, first.name, first.head.d_namlen);
  return &folder->entry;
}

// A host's position has 64 bits and a long has 32, so the position here is a count of entries.
long telldir(DIR* folder) {
  DIR again = {.fd = folder->fd};
  long count = 0;
  while (again.next != folder->next && readdir(&again)) ++count;
  return count;
}

void seekdir(DIR* folder, long count) {
  rewinddir(folder);
  while (count-- > 0 && readdir(folder)) continue;
}
