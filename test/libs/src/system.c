// A command that uses each part of libs:wasi. It stops at the first that is wrong.

#undef NDEBUG
#define _GNU_SOURCE
#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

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

static int holds(const char* path, const char* want) {
  char text[32] = "";
  const int fd = open(path, O_RDONLY);
  return read(fd, text, sizeof text - 1) >= 0 && !close(fd) && !strcmp(text, want);
}

static void use_temporary_files(void) {
  char name[] = "file_XXXXXX", folder[] = "folder_XXXXXX", word[8];
  FILE* const file = tmpfile();
  assert(file && fputs("kept", file) >= 0 && !fseek(file, 0, SEEK_SET) && fgets(word, sizeof word, file) && !strcmp(word, "kept") && !fclose(file));
  assert(!close(mkstemp(name)) && !unlink(name) && mkdtemp(folder) && !rmdir(folder));
  const char* const unused = tmpnam(NULL);
  assert(unused && !close(open(unused, O_WRONLY | O_CREAT | O_EXCL, 0600)) && !unlink(unused));
}

static void use_copies_of_descriptors(void) {
  const int fd = creat("copied", 0666), copy = dup(fd), output = dup(1);
  assert(copy == fd + 1 && write(fd, "a", 1) == 1 && !close(fd) && write(copy, "b", 1) == 1 && lseek(copy, 0, SEEK_CUR) == 2);
  assert(write(fd, "x", 1) == -1 && errno == EBADF && dup(fd) == -1 && errno == EBADF);
  assert(dup2(copy, 1) == 1 && !close(copy) && printf("c") && !fflush(stdout) && holds("copied", "abc"));
  assert(freopen("copied", "w", stdout) && printf("d") && !fflush(stdout) && dup2(output, 1) == 1 && holds("copied", "d"));
  assert(dup2(output, 3) == 3 && !close(3) && !close(output) && !truncate("copied", 0) && holds("copied", "") && !unlink("copied"));
}

static void use_links_and_times(void) {
  char target[8] = "";
  struct stat status;
  assert(!symlink("log", "soft") && !link("log", "hard") && holds("soft", "old More") && !stat("hard", &status) && status.st_nlink == 2);
  assert(readlink("soft", target, 2) == 2 && !strcmp(target, "lo") && readlink("hard", target, 7) == -1 && errno == EINVAL);
  assert(!utime("soft", &(struct utimbuf){100, 200}) && !stat("log", &status) && status.st_atime == 100 && status.st_mtime == 200);
  const int fd = open("hard", O_WRONLY);
  assert(!futimens(fd, (struct timespec[]){{0, UTIME_OMIT}, {300, 0}}) && !fstat(fd, &status) && status.st_atime == 100 && status.st_mtime == 300);
  assert(!close(fd) && !unlink("soft") && !unlink("hard") && times(&(struct tms){0}) >= 0);
}

static void use_the_working_folder(void) {
  char first[512], now[512];
  assert(getcwd(first, sizeof first) && !mkdir("outer", 0777) && !mkdir("outer/inner", 0777) && !symlink("outer/inner", "way"));
  assert(chdir("log") == -1 && errno == ENOTDIR && chdir("absent") == -1 && errno == ENOENT);
  assert(!chdir("way") && getcwd(now, sizeof now) && !strcmp(now + strlen(first) - !first[1], "/outer/inner") && holds("../../log", "old More"));
  assert(!close(creat("a", 0666)) && !rename("a", "../b") && !chdir("..") && !rmdir("inner") && !getcwd(now, 2) && errno == ERANGE);
  assert(!chdir(first) && !unlink("outer/b") && !rmdir("outer") && !unlink("way"));
}

static void return_to_a_place_in_a_folder(void) {
  DIR* const folder = opendir(".");
  assert(readdir(folder) && readdir(folder));
  const long place = telldir(folder);
  const struct dirent third = *readdir(folder);
  seekdir(folder, place);
  assert(!strcmp(readdir(folder)->d_name, third.d_name) && !closedir(folder));
}

int main(int argc, char** argv) {
  assert(constructed == 1 && !argv[argc]);
  use_streams();
  use_descriptors();
  use_folders();
  use_temporary_files();
  use_copies_of_descriptors();
  use_links_and_times();
  use_the_working_folder();
  return_to_a_place_in_a_folder();
  assert(!system(NULL) && system("true") == -1 && signal(SIGINT, SIG_IGN) == SIG_DFL);
  unsigned long long entropy = 0;
  assert(time(NULL) > 1000000000 && !usleep(1) && !getentropy(&entropy, sizeof entropy) && entropy);
  const clock_t start = clock();
  assert(start >= 0);
  while (clock() == start) continue;
  assert(!setenv("NAME", argv[1], 1) && !atexit(at_exit));
  printf("%s, %s\n", getenv("GREETING"), getenv("NAME"));
  return 7;
}
