#include "components/image/jp2/mend.h"

#include <string.h>

static void expect_no_eph(uint8_t* file, uint32_t cod) {
  enum { kStyleAt = 4, kUsesEph = 4 };
  if (cod) file[cod + kStyleAt] &= ~kUsesEph;
}

// Moves a part's data down to `to` without its EPH markers, which coded data cannot contain. Returns the new end.
static uint32_t move_data(const codestream* stream, uint8_t* file, const tile_part* part, uint32_t to) {
  enum { kSopSize = 6 };
  const uint32_t header_shift = part->data - to;
  for (uint32_t at = part->data, plain_until = at; at < part->end; ++at) {
    const uint32_t marker = at >= plain_until && part->end - at >= 2 ? load_be16(file + at) : 0;
    // A packet's number may look like any marker.
    if (marker == kSop) plain_until = at + kSopSize;
    if (marker != kEph) {
      file[to++] = file[at];
      continue;
    }
    ++at;
    expect_no_eph(file, stream->cod);
    if (part->header.cod) expect_no_eph(file, part->header.cod - header_shift);
  }
  return to;
}

void jp2_mend(codestream* stream, uint8_t* copy, uint32_t size) {
  stream->file = copy;
  // No packet ends with this byte, so it is half of a marker.
  stream->size = size - (size > stream->first_part && copy[size - 1] == 0xff);
  uint32_t to = stream->first_part;
  for (tile_part part = {.end = to}; next_tile_part(stream, &part) && !(part.is_cut && part.data == part.end);) {
    memmove(copy + to, copy + part.start, part.data - part.start);
    const uint32_t end = move_data(stream, copy, &part, to + (part.data - part.start));
    store_le32(copy + to + kPartSizeAt, __builtin_bswap32(end - to));
    to = end;
  }
  memcpy(copy + to, "\xff\xd9", kEndMarkerSize);
  stream->size = to + kEndMarkerSize;
}
