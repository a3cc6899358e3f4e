// Makes the WASI calls that its arguments name, each as CALL PATH OTHER, and prints what each gave.

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>

enum { kWorkingFolder = 3, kFollow = __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW };

static int call(const char* name, const char* path, const char* other) {
  const size_t size = strlen(path), other_size = strlen(other);
  FILE* file;
  if (!strcmp(name, "read")) return !(file = fopen(path, "r")) || putchar(fgetc(file)) < 0;
  if (!strcmp(name, "write")) return !(file = fopen(path, "w")) || fputs(other, file) < 0 || fclose(file);
  if (!strcmp(name, "nofollow")) return open(path, O_RDONLY | O_NOFOLLOW) < 0;
  if (!strcmp(name, "list")) return !opendir(path);
  if (!strcmp(name, "stat")) return stat(path, &(struct stat){0});
  if (!strcmp(name, "mkdir")) return mkdir(path, 0777);
  if (!strcmp(name, "rmdir")) return rmdir(path);
  if (!strcmp(name, "unlink")) return unlink(path);
  if (!strcmp(name, "rename")) return rename(path, other);
  if (!strcmp(name, "symlink")) return __wasi_path_symlink(path, size, kWorkingFolder, other, other_size);
  if (!strcmp(name, "link")) return __wasi_path_link(kWorkingFolder, 0, path, size, kWorkingFolder, other, other_size);
  if (!strcmp(name, "touch")) return __wasi_path_filestat_set_times(kWorkingFolder, kFollow, path, size, 0, 0, __WASI_FSTFLAGS_MTIM);
  if (!strcmp(name, "append")) {
    const int fd = open(path, O_WRONLY);
    return __wasi_fd_fdstat_set_flags(fd, __WASI_FDFLAGS_APPEND) || write(fd, other, other_size) < 0;
  }
  __builtin_trap();
}

int main(int argc, char** argv) {
  for (int i = 1; i + 2 < argc; i += 3) putchar(call(argv[i], argv[i + 1], argv[i + 2]) ? '-' : '+');
  return 0;
}
