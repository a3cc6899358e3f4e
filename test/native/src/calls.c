// Makes one call of the host, `calls NAME [PATH [PATH]]`, and prints "ok", what it got, or the error.

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>

static int show_file(int fd) {
  char text[64];
  const ssize_t size = fd < 0 ? -1 : read(fd, text, sizeof text);
  return size < 0 ? -1 : printf("%.*s ", (int)size, text);
}

// libs:wasi would not pass an absolute path on.
static int from_wasi(__wasi_errno_t error) { return error ? errno = error, -1 : 0; }

static long long nanoseconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static int call(const char* name, const char* path, const char* other) {
  struct stat status;
  __wasi_filestat_t file;
  unsigned long long key;
#define IS(text) !strcmp(name, text)
  if (IS("read")) return show_file(open(path, O_RDONLY));
  if (IS("read_in")) return show_file(openat(open(path, O_RDONLY | O_DIRECTORY), other, O_RDONLY));
  if (IS("create")) return open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (IS("list")) return opendir(path) ? 0 : -1;
  if (IS("stat")) return stat(path, &status);
  if (IS("lstat")) return lstat(path, &status);
  if (IS("mkdir")) return mkdir(path, 0777);
  if (IS("rmdir")) return rmdir(path);
  if (IS("unlink")) return unlink(path);
  if (IS("rename")) return rename(path, other);
  if (IS("link")) return link(path, other);
  if (IS("symlink")) return symlink(path, other);
  if (IS("readlink")) return (int)readlink(path, (char[9]){0}, 9);
  if (IS("touch")) return utimensat(AT_FDCWD, path, NULL, 0);
  if (IS("read_from")) return chdir(path) ? -1 : show_file(open(other, O_RDONLY));
  if (IS("raw_stat")) return from_wasi(__wasi_path_filestat_get(3, 0, path, strlen(path), &file));
  if (IS("raw_mkdir")) return from_wasi(__wasi_path_create_directory(3, path, strlen(path)));
  if (IS("entropy")) return getentropy(&key, sizeof key) ? -1 : printf("%llu ", key);
  if (IS("time")) return printf("%lld ", nanoseconds(CLOCK_REALTIME));
  if (IS("wait")) {
    sem_t never;
    const long long start = nanoseconds(CLOCK_REALTIME), end = start + 50000000;
    sem_init(&never, 0, 0);
    sem_timedwait(&never, &(struct timespec){end / 1000000000, end % 1000000000});
    return printf("%lld ", nanoseconds(CLOCK_REALTIME) - start);
  }
  if (IS("sleep")) {
    const long long start = nanoseconds(CLOCK_MONOTONIC);
    return usleep(50000) ? -1 : printf("%lld ", nanoseconds(CLOCK_MONOTONIC) - start);
  }
  return errno = ENOSYS, -1;
}

int main(int argc, char** argv) { puts(call(argv[1], argc > 2 ? argv[2] : "", argc > 3 ? argv[3] : "") < 0 ? strerror(errno) : "ok"); }
