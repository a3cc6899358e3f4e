// This archive comes before that of libs:c, whose version only traps.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void __assert_fail(const char* expression, const char* file, int line, const char* function) {
  fprintf(stderr, "%s:%d: in %s, this does not hold: %s\n", file, line, function, expression);
  abort();
}
