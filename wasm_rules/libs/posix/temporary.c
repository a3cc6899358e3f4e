// musl's own need /tmp. A module that was not given that folder uses its working one.

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char* write_template(char name[static L_tmpnam]) { return strcpy(name, access(P_tmpdir, F_OK) ? "tmp_XXXXXX" : P_tmpdir "/tmp_XXXXXX"); }

char* tmpnam(char name[L_tmpnam]) {
  static char own[L_tmpnam];
  name = mktemp(write_template(name ? name : own));
  return *name ? name : NULL;
}

FILE* tmpfile(void) {
  char name[L_tmpnam];
  const int fd = mkstemp(write_template(name));
  if (fd < 0) return NULL;
  unlink(name);
  FILE* const file = fdopen(fd, "w+");
  if (!file) close(fd), errno = ENOMEM;
  return file;
}
