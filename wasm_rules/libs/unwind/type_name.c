// Spells out the usual names of thrown types. The whole demangler is larger than most modules.

#include <ctype.h>
#include <string.h>

#include "wasm_rules/libs/unwind/flight.h"

static const char* const kBuiltIn[][2] = {
    {"b", "bool"}, {"c", "char"}, {"d", "double"}, {"f", "float"}, {"i", "int"}, {"j", "unsigned"}, {"l", "long"}, {"m", "unsigned long"},
    {"x", "long long"}, {"Pc", "char*"}, {"PKc", "const char*"},
};

// A class's name is a series of parts, each after its length. Any template arguments follow.
void __unwind_report_type(const char* name) {
  for (size_t i = 0; i < sizeof kBuiltIn / sizeof *kBuiltIn; ++i) {
    if (!strcmp(name, kBuiltIn[i][0])) return __unwind_report_text(kBuiltIn[i][1]);
  }
  const char* part = name + (*name == 'N');
  if (part[0] == 'S' && part[1] == 't') {
    __unwind_report_text("std::");
    // libc++'s inline namespace.
    part += strncmp(part, "St3__2", 6) ? 2 : 6;
  }
  if (!isdigit(*part)) return __unwind_report_text(name);
  while (isdigit(*part)) {
    size_t size = 0;
    while (isdigit(*part)) size = 10 * size + (size_t)(*part++ - '0');
    __unwind_report(part, size);
    part += size;
    if (isdigit(*part)) __unwind_report_text("::");
  }
  if (*part == 'I') __unwind_report_text("<...>");
}
