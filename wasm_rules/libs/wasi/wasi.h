// What the files of libs:wasi share. They are musl's system calls, on WASI preview 1.
// A system call returns minus an errno, and WASI's error numbers are musl's.
#ifndef WASM_RULES_LIBS_WASI_WASI_H_
#define WASM_RULES_LIBS_WASI_WASI_H_

#include <stdint.h>
#include <stdlib.h>
#include <wasi/api.h>

// A path as WASI takes it, with the host's descriptor. If no folder that the host gave holds the path, `folder` is -1.
typedef struct {
  int folder;
  const char* name;
  size_t length;
} wasi_path;

wasi_path __wasi_resolve(int folder, intptr_t path);

// Reads the arguments or the environment into one block, as a list that ends with NULL.
static inline char** read_strings(__wasi_errno_t (*get_sizes)(__wasi_size_t*, __wasi_size_t*),
                                  __wasi_errno_t (*get)(uint8_t**, uint8_t*), __wasi_size_t* count) {
  __wasi_size_t bytes;
  if (get_sizes(count, &bytes)) abort();
  uint8_t** const list = calloc(1, (*count + 1) * sizeof *list + bytes);
  if (!list || get(list, (uint8_t*)(list + *count + 1))) abort();
  return (char**)list;
}

#endif
