// Values on their way into and out of the module.
#ifndef WASM_RULES_NATIVE_WASI_GUEST_H_
#define WASM_RULES_NATIVE_WASI_GUEST_H_

#include <string.h>
#include <time.h>

#include "wasm_rules/native/wasi/wasi.h"

// A range outside memory ends the program, as a trap does.
void* guest_bytes(wasm_native_instance* self, uint32_t address, size_t size);

// The module's addresses need not be aligned.
#define GUEST_LOAD(self, address, variable) memcpy(&(variable), guest_bytes(self, address, sizeof(variable)), sizeof(variable))
#define GUEST_STORE(self, address, type, ...) memcpy(guest_bytes(self, address, sizeof(type)), &(type){__VA_ARGS__}, sizeof(type))

// WASI's number for one of errno's.
uint32_t guest_error(int error);

// 0, or WASI's number for errno if the result of a system call is negative.
uint32_t guest_outcome(int64_t result);

static inline uint64_t guest_time(struct timespec time) { return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec; }

#endif
