#include "wasm_rules/native/utf8.h"

bool wasm_native_is_utf8(const uint8_t* text, size_t size) {
  static const uint32_t kLeast[] = {0, 0x80, 0x800, 0x10000};
  for (size_t at = 0; at < size;) {
    const uint8_t lead = text[at++];
    if (lead < 0x80) continue;
    const size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (lead < 0xc0 || lead >= 0xf8 || more > size - at) return false;
    uint32_t code = lead & (0x3f >> more);
    for (const size_t end = at + more; at < end; ++at) {
      if ((text[at] & 0xc0) != 0x80) return false;
      code = code << 6 | (text[at] & 0x3f);
    }
    if (code < kLeast[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return false;
  }
  return true;
}
