#include "components/image/jp2/tile_parts.h"

#include <string.h>

segments read_segments(const uint8_t* file, uint32_t at, uint32_t limit, uint32_t until) {
  enum { kCodLevelsAt = 9, kCocLevelsAt = 6 };
  segments found = {.end = limit, .levels = UINT32_MAX};
  while (limit - at >= 2) {
    const uint8_t* const marker = file + at;
    const uint32_t kind = load_be16(marker);
    if (kind == until || marker[0] != 0xff) {
      found.end = at;
      break;
    }
    // Markers from FF30 to FF3F have no segment.
    const uint32_t size = kind >> 4 == 0xff3 ? 2 : limit - at >= 4 ? 2 + load_be16(marker + 2) : UINT32_MAX;
    if (size > limit - at) break;
    const uint32_t levels_at = kind == kCod ? kCodLevelsAt : kind == kCoc ? kCocLevelsAt : size;
    if (levels_at < size && marker[levels_at] < found.levels) found.levels = marker[levels_at];
    if (levels_at < size && kind == kCod) found.cod = at;
    at += size;
  }
  return found;
}

static bool has_marker(const codestream* s, uint32_t at, uint32_t marker) { return s->size - at >= 2 && load_be16(s->file + at) == marker; }

bool next_tile_part(const codestream* s, tile_part* part) {
  const uint32_t start = part->end, left = s->size - start;
  if (left < kSotSize || !has_marker(s, start, kSot)) return false;
  const uint32_t tile = load_be16(s->file + start + 4), size = load_be32(s->file + start + kPartSizeAt);
  if (tile >= s->tiles || (size && size < kSotSize)) return false;
  uint32_t end = start + (size > left ? left : size ? size : kSotSize);
  // Size 0 runs to the end marker, which coded data cannot contain.
  while (!size && end < s->size && !has_marker(s, end, kEoc)) ++end;
  const segments header = read_segments(s->file, start + kSotSize, end, kSod);
  *part = (tile_part){tile, start, header.end < end ? header.end + 2 : end, end, header, size ? size > left : end == s->size};
  return true;
}

void list_tile_parts(const codestream* s, tile_part_list* list) {
  memset(list, 0, sizeof *list);
  list->missing = s->tiles;
  list->levels = UINT32_MAX;
  tile_part part = {.end = s->first_part};
  while (next_tile_part(s, &part)) {
    list->missing -= !has_tile(list, part.tile);
    list->present[part.tile / 8] |= (uint8_t)(1 << part.tile % 8);
    if (part.header.levels < list->levels) list->levels = part.header.levels;
  }
  const bool is_cut = s->size - part.end < (has_marker(s, part.end, kSot) ? kSotSize : kEndMarkerSize);
  list->fault = is_cut ? s->size : list->missing || !has_marker(s, part.end, kEoc) ? part.end : 0;
}

uint32_t place_in_file(const codestream* s, uint32_t tile, uint32_t offset) {
  uint32_t place = s->first_part;
  for (tile_part part = {.end = place}; next_tile_part(s, &part);) {
    if (part.tile != tile) continue;
    if (offset < part.end - part.data) return part.data + offset;
    offset -= part.end - part.data;
    place = part.end;
  }
  return place;
}
