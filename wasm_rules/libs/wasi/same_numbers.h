// Unless the module calls dup, its descriptors are the host's. dup.c replaces these.
// They are defined in each file that calls them, since the linker would otherwise take that file to find them.
#ifndef WASM_RULES_LIBS_WASI_SAME_NUMBERS_H_
#define WASM_RULES_LIBS_WASI_SAME_NUMBERS_H_

__attribute__((weak)) int __wasi_host_descriptor(int fd) { return fd; }

// Returns the module's number for what the host has just opened, or minus an errno.
__attribute__((weak)) int __wasi_adopt_descriptor(int host) { return host; }

// Frees a number. Returns whether the host is to close the file.
__attribute__((weak)) bool __wasi_release_descriptor(int) { return true; }

#endif
