// A library that uses WASI, and is no command.

#include <stdlib.h>

const char* user(void) { return getenv("WHO"); }
