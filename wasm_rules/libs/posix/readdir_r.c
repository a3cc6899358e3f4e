// musl's own looks inside a DIR, which here is not musl's.

#include <dirent.h>
#include <errno.h>
#include <stddef.h>
#include <string.h>

int readdir_r(DIR* folder, struct dirent* buffer, struct dirent** result) {
  const int before = errno;
  errno = 0;
  const struct dirent* const entry = readdir(folder);
  const int error = entry ? 0 : errno;
  errno = before;
  *result = entry ? memcpy(buffer, entry, offsetof(struct dirent, d_name) + strlen(entry->d_name) + 1) : NULL;
  return error;
}
