// The locales that exist without an environment or files: C, and C.UTF-8.

#include <string.h>

#include "locale_impl.h"

volatile int __locale_lock[1];

const struct __locale_map* __get_locale(int category, const char* name) {
  if (!*name || !strcmp(name, "C.UTF-8")) return category == LC_CTYPE ? &__c_dot_utf8 : NULL;
  return !strcmp(name, "C") || !strcmp(name, "POSIX") ? NULL : LOC_MAP_FAILED;
}
