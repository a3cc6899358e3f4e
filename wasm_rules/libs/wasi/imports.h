// The imports that take a descriptor, by the host's own number for it. Under their usual names they take the module's number.
#ifndef WASM_RULES_LIBS_WASI_IMPORTS_H_
#define WASM_RULES_LIBS_WASI_IMPORTS_H_

#include <wasi/api.h>

#define IMPORT(name) typeof(__wasi_##name) __host_##name __attribute__((import_module("wasi_snapshot_preview1"), import_name(#name)))

IMPORT(fd_close);
IMPORT(fd_fdstat_get);
IMPORT(fd_fdstat_set_flags);
IMPORT(fd_filestat_get);
IMPORT(fd_filestat_set_size);
IMPORT(fd_filestat_set_times);
IMPORT(fd_pread);
IMPORT(fd_pwrite);
IMPORT(fd_read);
IMPORT(fd_readdir);
IMPORT(fd_seek);
IMPORT(fd_sync);
IMPORT(fd_write);

#undef IMPORT

#endif
