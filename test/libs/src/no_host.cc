// Calls that need a host, with libs:no_host.

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <netdb.h>
#include <pthread.h>
#include <pwd.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <random>

#include "test/libs/src/expect.h"

extern "C" {

int no_path_names_a_file() {
  struct stat status;
  char folder[9];
  std::error_code error;
  EXPECT_FAILURE(!fopen("/etc/passwd", "r"), ENOENT);
  EXPECT_FAILURE(open("new", O_WRONLY | O_CREAT, 0666) == -1, ENOENT);
  EXPECT_FAILURE(stat(".", &status), ENOENT);
  EXPECT_FAILURE(!opendir("/"), ENOENT);
  EXPECT_FAILURE(!tmpfile(), ENOENT);
  EXPECT_FAILURE(!getcwd(folder, sizeof folder), ENOENT);
  EXPECT(!std::filesystem::exists("/", error) && !error);
  return 0;
}

int the_standard_streams_are_closed() {
  EXPECT_FAILURE(fputs("lost", stderr) == EOF && ferror(stderr), EBADF);
  EXPECT_FAILURE(puts("lost") == EOF, EBADF);
  EXPECT_FAILURE(getchar() == EOF && ferror(stdin), EBADF);
  EXPECT_FAILURE(!isatty(1), EBADF);
  return 0;
}

int the_environment_starts_empty() {
  EXPECT(!getenv("PATH") && !*environ && !setenv("PATH", "here", 0) && !strcmp(getenv("PATH"), "here"));
  return 0;
}

int there_is_no_clock() {
  timespec exact = {1, 1};
  timeval rough = {1, 1};
  EXPECT(time(nullptr) == -1 && clock() == -1 && !timespec_get(&exact, TIME_UTC) && sleep(3) == 3);
  EXPECT_FAILURE(clock_gettime(CLOCK_MONOTONIC, &exact) && !exact.tv_sec, EINVAL);
  EXPECT_FAILURE(gettimeofday(&rough, nullptr) && !rough.tv_usec, ENOSYS);
  return 0;
}

int entropy_is_not_faked() {
  int key = 7;
  EXPECT_FAILURE(getentropy(&key, sizeof key) == -1 && key == 7, ENOSYS);
  EXPECT_FAILURE(getrandom(&key, sizeof key, 0) == -1 && key == 7, ENOSYS);
  return 0;
}

int nothing_else_starts() {
  pthread_t thread;
  EXPECT(pthread_create(&thread, nullptr, [](void*) -> void* { __builtin_trap(); }, nullptr) == EAGAIN && !system(nullptr));
  EXPECT_FAILURE(system("true") == -1 && !popen("true", "r") && fork() == -1, ENOSYS);
  EXPECT_FAILURE(wait(nullptr) == -1, ECHILD);
  EXPECT(!dlopen("libm.so", RTLD_NOW) && dlerror() && !dlerror());
  return 0;
}

int there_is_no_network_and_no_user() {
  addrinfo* found;
  EXPECT_FAILURE(socket(AF_INET, SOCK_STREAM, 0) == -1, EAFNOSUPPORT);
  EXPECT(getaddrinfo("example.invalid", "80", nullptr, &found) == EAI_FAIL && getpid() == 1 && getuid() == geteuid() && getuid() && !getpwuid(getuid()));
  return 0;
}

long long do_what_cannot_fail(int which) {
  if (which == 0) exit(0);
  if (which == 1) return alarm(1);
  return which == 2 ? std::random_device()() : std::chrono::steady_clock::now().time_since_epoch().count();
}
}
