// What the other files need of the table of open files.
#ifndef WASM_RULES_NATIVE_WASI_DESCRIPTORS_H_
#define WASM_RULES_NATIVE_WASI_DESCRIPTORS_H_

#include <sys/stat.h>

#include "wasm_rules/native/wasi/guest.h"

enum { kMostOpen = 1024 };
enum { kRightToRead = 1 << 1, kRightToWrite = 1 << 6 };

// The process's descriptor for one of the module's, or -1, which every system call refuses with EBADF.
int host_descriptor(uint32_t fd);

// Gives the module a descriptor of the process, and stores its number at `result`.
uint32_t adopt_descriptor(wasm_native_instance* self, int host, uint32_t result);

// Gives the module a folder before it starts, and returns its number.
uint32_t adopt_folder(int host);

// WASI's fdflags as those of open.
int host_flags(uint32_t flags);

uint32_t store_status(wasm_native_instance* self, int host, uint32_t result);

// `flags` are WASI's fstflags.
uint32_t set_times(int host, int64_t accessed, int64_t modified, uint32_t flags);

#endif
