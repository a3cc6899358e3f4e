// WASI preview 1 for wasm_native_binary: the functions that libs:wasi calls. The generator reads the names here.
// The program is one instance in one thread, so the state is the process's own.
#ifndef WASM_RULES_NATIVE_WASI_WASI_H_
#define WASM_RULES_NATIVE_WASI_WASI_H_

#include "wasm_rules/native/instance.h"

// Gives the program its arguments and folders.
void wasm_native_start_wasi(char** argv);

// Each but proc_exit returns a WASI error number.
uint32_t wasi_args_get(wasm_native_instance* self, uint32_t pointers, uint32_t text);
uint32_t wasi_args_sizes_get(wasm_native_instance* self, uint32_t count, uint32_t size);
uint32_t wasi_clock_res_get(wasm_native_instance* self, uint32_t clock, uint32_t result);
uint32_t wasi_clock_time_get(wasm_native_instance* self, uint32_t clock, int64_t precision, uint32_t result);
uint32_t wasi_environ_get(wasm_native_instance* self, uint32_t pointers, uint32_t text);
uint32_t wasi_environ_sizes_get(wasm_native_instance* self, uint32_t count, uint32_t size);
uint32_t wasi_poll_oneoff(wasm_native_instance* self, uint32_t subscriptions, uint32_t events, uint32_t count, uint32_t result);
void wasi_proc_exit(wasm_native_instance* self, uint32_t code);
uint32_t wasi_random_get(wasm_native_instance* self, uint32_t buffer, uint32_t size);

uint32_t wasi_fd_close(wasm_native_instance* self, uint32_t fd);
uint32_t wasi_fd_fdstat_get(wasm_native_instance* self, uint32_t fd, uint32_t result);
uint32_t wasi_fd_fdstat_set_flags(wasm_native_instance* self, uint32_t fd, uint32_t flags);
uint32_t wasi_fd_filestat_get(wasm_native_instance* self, uint32_t fd, uint32_t result);
uint32_t wasi_fd_filestat_set_size(wasm_native_instance* self, uint32_t fd, int64_t size);
uint32_t wasi_fd_filestat_set_times(wasm_native_instance* self, uint32_t fd, int64_t accessed, int64_t modified, uint32_t flags);
uint32_t wasi_fd_pread(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, int64_t offset, uint32_t result);
uint32_t wasi_fd_prestat_dir_name(wasm_native_instance* self, uint32_t fd, uint32_t buffer, uint32_t size);
uint32_t wasi_fd_prestat_get(wasm_native_instance* self, uint32_t fd, uint32_t result);
uint32_t wasi_fd_pwrite(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, int64_t offset, uint32_t result);
uint32_t wasi_fd_read(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, uint32_t result);
uint32_t wasi_fd_readdir(wasm_native_instance* self, uint32_t fd, uint32_t buffer, uint32_t size, int64_t cookie, uint32_t result);
uint32_t wasi_fd_seek(wasm_native_instance* self, uint32_t fd, int64_t offset, uint32_t whence, uint32_t result);
uint32_t wasi_fd_sync(wasm_native_instance* self, uint32_t fd);
uint32_t wasi_fd_write(wasm_native_instance* self, uint32_t fd, uint32_t vectors, uint32_t count, uint32_t result);

uint32_t wasi_path_create_directory(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length);
uint32_t wasi_path_filestat_get(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t result);
uint32_t wasi_path_filestat_set_times(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, int64_t accessed,
                                      int64_t modified, uint32_t flags);
uint32_t wasi_path_link(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t new_fd, uint32_t new_path,
                        uint32_t new_length);
uint32_t wasi_path_open(wasm_native_instance* self, uint32_t fd, uint32_t lookup, uint32_t path, uint32_t length, uint32_t how, int64_t rights,
                        int64_t inherited_rights, uint32_t flags, uint32_t result);
uint32_t wasi_path_readlink(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length, uint32_t buffer, uint32_t size, uint32_t result);
uint32_t wasi_path_remove_directory(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length);
uint32_t wasi_path_rename(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length, uint32_t new_fd, uint32_t new_path,
                          uint32_t new_length);
uint32_t wasi_path_symlink(wasm_native_instance* self, uint32_t target, uint32_t target_length, uint32_t fd, uint32_t path, uint32_t length);
uint32_t wasi_path_unlink_file(wasm_native_instance* self, uint32_t fd, uint32_t path, uint32_t length);

#endif
