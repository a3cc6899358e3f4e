// What jumps and exceptions share. Clang lowers both as it does for Emscripten, which fixes the names in jump.c and exception.cc.
#ifndef WASM_RULES_LIBS_UNWIND_FLIGHT_H_
#define WASM_RULES_LIBS_UNWIND_FLIGHT_H_

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// The link finds these by name, and adds the only calls of them.
#define FOR_THE_LINK __attribute__((used, noinline))

typedef enum { kNoFlight, kJump, kException } flight_kind;

// Starts to unwind. The subject is a jmp_buf or an _Unwind_Exception, and the value is longjmp's.
void __unwind_begin(flight_kind kind, void* subject, int value);

// The subject of the flight that has just landed.
void* __unwind_landed(void);

void setTempRet0(int value);

// The host reads a report after a trap. It is cut if it grows too long.
void __unwind_begin_report(void);
void __unwind_report(const char* text, size_t size);
void __unwind_report_text(const char* text);
// Takes a name as std::type_info has it.
void __unwind_report_type(const char* name);
// No import can pass on a fatal report.
__attribute__((noreturn)) void __unwind_send_report(int is_fatal);
// The flag's value in a host that holds the last report.
int __unwind_report_code(void);

// An exception is parked while the host has it. These are linked only with `exceptions = True`.
__attribute__((weak)) void* __unwind_park(void* exception);
__attribute__((weak)) void __unwind_rethrow(void* parked);
__attribute__((weak)) void __unwind_release(void* parked);

#ifdef __cplusplus
}
#endif

#endif
