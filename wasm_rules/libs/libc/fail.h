// How a function of POSIX fails.
#ifndef WASM_RULES_LIBS_LIBC_FAIL_H_
#define WASM_RULES_LIBS_LIBC_FAIL_H_

#include <errno.h>
#include <stddef.h>

static inline int fail(int error) { return errno = error, -1; }

static inline void* fail_with_null(int error) { return errno = error, NULL; }

#endif
