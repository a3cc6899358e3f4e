#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(name)))

__attribute__((import_module("host \"x\"\n"), import_name("scale"))) double scale(float value, int64_t factor);
void note(const char* text, uint32_t size);

char scratch[16];

double scaled(float value, int64_t factor) { return scale(value, factor) + 1; }

void greet(void) { note("hi", 2); }

EXPORT("close") uint32_t clashes_with_a_method(void) { return scratch[0]; }

EXPORT("1st\"*/\n") uint32_t is_no_identifier(uint32_t value) { return 100 / value; }
