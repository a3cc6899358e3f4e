// A command that uses each part of libs:wasi. It stops at the first that is wrong.

#undef NDEBUG
#define _GNU_SOURCE
#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static int constructed;

__attribute__((constructor)) static void construct(void) { constructed += getenv("GREETING") ? 1 : 100; }

static void at_exit(void) { printf("at exit, with no newline"); }

static void use_streams(void) {
  FILE* file = fopen("log", "a");
  assert(file && fputs(" more", file) >= 0 && !fclose(file));
  assert((file = fopen("./log", "r+")) && !fseek(file, -4, SEEK_END) && ftell(file) == 4 && fputc('M', file) == 'M' && !fclose(file));
  assert(!fopen("absent", "r") && errno == ENOENT);
  assert(!fopen("", "r") && errno == ENOENT);
  assert(!fopen("log", "wx") && errno == EEXIST);
  assert(!fopen("../outside", "w"));
  fputs("flushed at exit", fopen("unclosed", "w"));
}

static void use_descriptors(void) {
  const int fd = open("cut", O_RDWR | O_CREAT | O_TRUNC, 0666);
  char text[8] = "";
  struct stat status;
  assert(write(fd, "abcdef", 6) == 6 && pwrite(fd, "X", 1, 1) == 1 && !ftruncate(fd, 3) && !fsync(fd));
  assert(lseek(fd, 0, SEEK_SET) == 0 && read(fd, text, 7) == 3 && !strcmp(text, "aXc"));
  assert(!fstat(fd, &status) && S_ISREG(status.st_mode) && status.st_size == 3 && !isatty(fd) && !close(fd));
  assert(close(fd) == -1 && errno == EBADF);
}

static void use_folders(void) {
  struct stat status;
  assert(!mkdir("folder", 0777) && !stat("folder/", &status) && S_ISDIR(status.st_mode) && !rename("cut", "folder/moved"));
  char name[300];
  for (int i = 0; i < 100; ++i) {
    snprintf(name, sizeof name, "folder/%0*d", 2 * i + 1, i);
    assert(!close(creat(name, 0666)));
  }
  struct dirent** entries;
  assert(scandir("folder", &entries, NULL, alphasort) == 103 && !strcmp(entries[102]->d_name, "moved") && entries[102]->d_type == DT_REG);
  assert(rmdir("folder") == -1 && errno == ENOTEMPTY);
  for (int i = 2; i < 103; ++i) {
    snprintf(name, sizeof name, "folder/%s", entries[i]->d_name);
    assert(!access(name, F_OK) && !unlink(name));
  }
  assert(!remove("folder") && access("folder", F_OK) == -1);
}

int main(int argc, char** argv) {
  assert(constructed == 1 && !argv[argc]);
  use_streams();
  use_descriptors();
  use_folders();
  unsigned long long entropy = 0;
  assert(time(NULL) > 1000000000 && !usleep(1) && !getentropy(&entropy, sizeof entropy) && entropy);
  const clock_t start = clock();
  assert(start >= 0);
  while (clock() == start) continue;
  assert(!setenv("NAME", argv[1], 1) && !atexit(at_exit));
  printf("%s, %s\n", getenv("GREETING"), getenv("NAME"));
  return 7;
}
