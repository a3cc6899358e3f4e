// No descriptor is a terminal that can be named or set up.

#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <stropts.h>
#include <termios.h>
#include <unistd.h>
#include <utmp.h>

#include "wasm_rules/libs/libc/fail.h"

int tcdrain(int) { return fail(ENOTTY); }
int tcflow(int, int) { return fail(ENOTTY); }
int tcflush(int, int) { return fail(ENOTTY); }
int tcgetattr(int, struct termios*) { return fail(ENOTTY); }
int tcsetattr(int, int, const struct termios*) { return fail(ENOTTY); }
int tcgetwinsize(int, struct winsize*) { return fail(ENOTTY); }
int tcsetwinsize(int, const struct winsize*) { return fail(ENOTTY); }
pid_t tcgetpgrp(int) { return fail(ENOTTY); }
int tcsetpgrp(int, pid_t) { return fail(ENOTTY); }
pid_t tcgetsid(int) { return fail(ENOTTY); }
int tcsendbreak(int, int) { return fail(ENOTTY); }
char* ttyname(int) { return fail_with_null(ENOTTY); }
int ttyname_r(int, char*, size_t) { return ENOTTY; }
char* getpass(const char*) { return fail_with_null(ENXIO); }
int login_tty(int) { return fail(ENOTTY); }
int isastream(int) { return 0; }
int vhangup(void) { return fail(EPERM); }

// An empty name says that there is none.
char* ctermid(char* name) { return name ? *name = 0, name : ""; }

int posix_openpt(int) { return fail(EAGAIN); }
int openpty(int*, int*, char*, const struct termios*, const struct winsize*) { return fail(ENOENT); }
int forkpty(int*, char*, const struct termios*, const struct winsize*) { return fail(ENOENT); }
int grantpt(int) { return fail(EINVAL); }
int unlockpt(int) { return fail(EINVAL); }
char* ptsname(int) { return fail_with_null(ENOTTY); }
int ptsname_r(int, char*, size_t) { return ENOTTY; }
