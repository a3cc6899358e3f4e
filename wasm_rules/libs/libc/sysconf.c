// musl's own sysconf claims every option of a Linux system.

#include <limits.h>
#include <unistd.h>

#include "wasm_rules/libs/libc/fail.h"

long sysconf(int name) {
  switch (name) {
    case _SC_PAGESIZE:
      return PAGE_SIZE;
    case _SC_NPROCESSORS_CONF:
    case _SC_NPROCESSORS_ONLN:
      return 1;
    case _SC_VERSION:
      return _POSIX_VERSION;
    case _SC_CLK_TCK:
      return 100;
    case _SC_IOV_MAX:
      return IOV_MAX;
    case _SC_SEM_VALUE_MAX:
      return SEM_VALUE_MAX;
    case _SC_THREAD_KEYS_MAX:
      return PTHREAD_KEYS_MAX;
    case _SC_THREAD_STACK_MIN:
      return PTHREAD_STACK_MIN;
    default:
      // With errno as it was, -1 is an option that is absent or a limit that is not known.
      return name < 0 || name > _SC_SIGSTKSZ ? fail(EINVAL) : -1;
  }
}
