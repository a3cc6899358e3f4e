#include "components/image/jpeg/survey.h"

enum { kMarker = 0xff, kFirstRestart = 0xd0, kEndOfImage = 0xd9 };

static bool ends_scan(uint8_t code) { return code != 0 && code != kMarker && (code & ~7) != kFirstRestart; }

bool scan_has_bytes(const uint8_t* data, size_t size, size_t wanted) {
  if (size < wanted) return false;
  for (size_t i = 1; i < wanted; ++i) {
    if (data[i - 1] == kMarker && ends_scan(data[i])) return false;
  }
  return true;
}

bool has_end_marker(const uint8_t* data, size_t size) {
  for (; size >= 2; --size) {
    if (data[size - 2] == kMarker && data[size - 1] == kEndOfImage) return true;
  }
  return false;
}
