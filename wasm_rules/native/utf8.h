#ifndef WASM_RULES_NATIVE_UTF8_H_
#define WASM_RULES_NATIVE_UTF8_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool wasm_native_is_utf8(const uint8_t* text, size_t size);

#endif
