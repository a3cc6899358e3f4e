#include "components/sdk/header.h"

#include <string.h>

#include "components/image/jpeg/markers.h"
#include "components/sdk/orientation.h"

enum { kMarker = 0xff, kFirstRestart = 0xd0 };

// EXIF may come before the frame or after it, so the size is known only at the first scan.
typedef struct {
  uint16_t width, height;
  uint8_t orientation, has_started;
} findings;

static bool starts_segment(const uint8_t* at) {
  return at[0] == kMarker && at[1] > 1 && at[1] != kMarker && (at[1] < kFirstRestart || at[1] > kStartOfImage);
}

// Returns whether it has come to the first scan.
static bool read_segments(header_reader* reader, findings* found) {
  for (const uint8_t* marker; (marker = header_peek(reader, 4));) {
    // libjpeg too passes over stray bytes.
    if (!starts_segment(marker)) {
      header_skip(reader, 1);
      continue;
    }
    const uint8_t code = marker[1], *const data = marker + 4;
    const uint32_t length = load_be16(marker + 2), size = length < 2 ? 0 : length - 2;
    if (!header_peek(reader, 4 + size)) break;
    if (code == kStartOfScan) return true;
    if (code == kApp1 && !found->orientation) found->orientation = (uint8_t)exif_orientation(data, size);
    if (starts_frame(code) && size >= 5) {
      found->height = (uint16_t)load_be16(data + 1);
      found->width = (uint16_t)load_be16(data + 3);
    }
    header_skip(reader, 4 + size);
  }
  return false;
}

void read_header(header_reader* reader) {
  header_result* const result = &reader->result;
  findings found;
  memcpy(&found, &result->notes, sizeof found);
  if (!found.has_started) {
    const uint8_t* const start = header_peek(reader, 2);
    if (!start || start[0] != kMarker || start[1] != kStartOfImage) return;
    found.has_started = true;
  }
  if (read_segments(reader, &found)) {
    const bool transposed = is_transposed(found.orientation);
    result->width = transposed ? found.height : found.width;
    result->height = transposed ? found.width : found.height;
  } else {
    memcpy(&result->notes, &found, sizeof found);
  }
}
