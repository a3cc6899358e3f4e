// Tells the host why the module traps. The flag then holds the complement of the report's address.

#include <stdint.h>

#include "wasm_rules/libs/unwind/flag.h"
#include "wasm_rules/libs/unwind/flight.h"

static struct {
  uint8_t is_fatal, size;
  char text[UINT8_MAX];
} report;

void __unwind_begin_report(void) { report.size = 0; }

void __unwind_report(const char* text, size_t size) {
  for (; size && *text && report.size < sizeof report.text; --size) report.text[report.size++] = *text++;
}

void __unwind_report_text(const char* text) { __unwind_report(text, SIZE_MAX); }

int __unwind_report_code(void) { return (int)~(uintptr_t)&report; }

void __unwind_send_report(int is_fatal) {
  report.is_fatal = (uint8_t)is_fatal;
  SET(__wasm_thrown, __unwind_report_code());
  __builtin_trap();
}
