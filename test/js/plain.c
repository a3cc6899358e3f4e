// Names that JavaScript cannot spell, or gives a meaning to, and one of each type.

#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(name)))

__attribute__((import_module("my host"), import_name("__proto__"))) int64_t tell(const char* text, int64_t value);

const char greeting[] = "grüß";

uint8_t answers;

EXPORT("ask-host") int64_t ask(int64_t value) {
  const int64_t answer = tell(greeting, value);
  ++answers;
  return answer + 1;
}

EXPORT("*/ \"`${x}`\\") double half(float value) { return value / 2; }

EXPORT("then") int grow(int pages) { return __builtin_wasm_memory_grow(0, pages); }

EXPORT("__proto__") int sum(const uint8_t* bytes, int size) {
  int total = 0;
  while (size--) total += *bytes++;
  return total;
}
