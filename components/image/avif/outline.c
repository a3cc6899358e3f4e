#include "components/image/avif/outline.h"

#include "components/kernels/hints.h"

enum { kVersionAndFlags = 4 };

NEVER_INLINE static box_bytes after(box_bytes bytes, uint32_t count) { return count < bytes.size ? (box_bytes){bytes.data + count, bytes.size - count} : (box_bytes){0}; }

// Takes a number of up to four bytes from the front.
NEVER_INLINE static uint32_t take(box_bytes* bytes, uint32_t size) {
  uint32_t value = 0;
  for (uint32_t i = 0; i < size; ++i) value = value << 8 | (i < bytes->size ? bytes->data[i] : 0);
  *bytes = after(*bytes, size);
  return value;
}

NEVER_INLINE static uint32_t word_at(box_bytes bytes, uint32_t at) {
  bytes = after(bytes, at);
  return take(&bytes, 4);
}

box_head read_box_head(box_bytes bytes) {
  box_head box = {word_at(bytes, 4), kShortBoxHead, word_at(bytes, 0)};
  if (box.size == 0) box.size = UINT64_MAX;
  if (box.size == 1) box.head = kLongBoxHead, box.size = (uint64_t)word_at(bytes, 8) << 32 | word_at(bytes, 12);
  if (box.size < box.head) box.size = 0;
  return box;
}

// Takes a box from the front, and returns its type. That is 0 at the end.
NEVER_INLINE static uint32_t take_box(box_bytes* boxes, box_bytes* content) {
  const box_head box = read_box_head(*boxes);
  const uint32_t size = box.size && box.size < boxes->size ? (uint32_t)box.size : boxes->size;
  *content = after((box_bytes){boxes->data, size}, box.head);
  *boxes = after(*boxes, size);
  return box.type;
}

NEVER_INLINE static box_bytes find(box_bytes boxes, uint32_t type) {
  for (box_bytes content; boxes.size;) {
    if (take_box(&boxes, &content) == type) return content;
  }
  return boxes;
}

uint32_t picture_box_type(box_bytes ftyp) {
  bool is_still = false, is_sequence = false;
  for (uint32_t at = 0; at < ftyp.size; at += at ? 4 : 8) {
    is_still |= word_at(ftyp, at) == BOX('a', 'v', 'i', 'f');
    is_sequence |= word_at(ftyp, at) == BOX('a', 'v', 'i', 's');
  }
  if (is_sequence && word_at(ftyp, 0) != BOX('a', 'v', 'i', 'f')) return BOX('m', 'o', 'o', 'v');
  return is_still ? BOX('m', 'e', 't', 'a') : 0;
}

// The properties that matter. Each is empty if it is absent.
typedef struct {
  box_bytes size, aperture, rotation, mirror;
} properties;

static void note(properties* found, uint32_t type, box_bytes content) {
  if (type == BOX('i', 's', 'p', 'e') && !found->size.size) found->size = content;
  if (type == BOX('c', 'l', 'a', 'p') && !found->aperture.size) found->aperture = content;
  if (type == BOX('i', 'r', 'o', 't') && !found->rotation.size) found->rotation = content;
  if (type == BOX('i', 'm', 'i', 'r') && !found->mirror.size) found->mirror = content;
}

// A clean aperture is a length, and an offset from the middle, as fractions. Returns false unless those give whole pixels within the side.
NEVER_INLINE static bool crop_side(box_bytes fractions, uint32_t side, uint32_t* start, uint32_t* length) {
  const int32_t over = (int32_t)word_at(fractions, 0), under = (int32_t)word_at(fractions, 4), offset_under = (int32_t)word_at(fractions, 20);
  if (over <= 0 || under <= 0 || offset_under <= 0 || over % under || (*length = (uint32_t)(over / under)) > side) return false;
  const int64_t twice_offset = 2 * (int64_t)(int32_t)word_at(fractions, 16), twice_start = side - *length + twice_offset / offset_under;
  *start = (uint32_t)(twice_start / 2);
  return twice_offset % offset_under == 0 && twice_start % 2 == 0 && twice_start >= 0 && twice_start / 2 <= side - *length;
}

static void apply(avif_outline* outline, properties found) {
  // By quarter turns against the clock: with no mirror, one that swaps top and bottom, and one that swaps left and right.
  static const uint8_t kOrientations[4][3] = {{1, 4, 2}, {8, 5, 7}, {3, 2, 4}, {6, 7, 5}};
  const uint32_t mirror = found.mirror.size ? 1 + (found.mirror.data[0] & 1) : 0;
  outline->orientation = kOrientations[take(&found.rotation, 1) & 3][mirror];
  avif_crop* const crop = &outline->crop;
  if (!crop_side(found.aperture, outline->width, &crop->left, &crop->width) || !crop_side(after(found.aperture, 8), outline->height, &crop->top, &crop->height)) {
    *crop = (avif_crop){0, 0, outline->width, outline->height};
  }
}

// Whether an auxiliary picture's type, which names a plane of alpha or of depth, is one of alpha's two.
static bool names_alpha(box_bytes type) {
  enum { kAv1End = 43, kHevcEnd = 27 };
  return word_at(type, kAv1End) == BOX('l', 'p', 'h', 'a') || word_at(type, kHevcEnd) == BOX('d', ':', '1', 0);
}

// Finds an item's properties. `ipma` lists them by their places in `ipco`, counting from 1.
static properties properties_of(box_bytes iprp, uint32_t item) {
  enum { kMostProperties = 255 };
  uint16_t places[kMostProperties];
  uint32_t count = 0;
  for (box_bytes boxes = iprp, ipma; boxes.size && !count;) {
    if (take_box(&boxes, &ipma) != BOX('i', 'p', 'm', 'a')) continue;
    const uint32_t head = take(&ipma, kVersionAndFlags), place_size = 1 + (head & 1);
    for (uint32_t entries = take(&ipma, 4); entries && ipma.size && !count; --entries) {
      const bool is_item = take(&ipma, head >> 24 ? 4 : 2) == item;
      for (uint32_t left = take(&ipma, 1); left; --left) {
        const uint32_t place = take(&ipma, place_size) & (place_size == 1 ? 0x7f : 0x7fff);
        if (is_item) places[count++] = (uint16_t)place;
      }
    }
  }
  properties found = {0};
  box_bytes ipco = find(iprp, BOX('i', 'p', 'c', 'o')), content;
  for (uint32_t place = 1; ipco.size && place <= 0x7fff; ++place) {
    const uint32_t type = take_box(&ipco, &content);
    for (uint32_t i = 0; i < count; ++i) {
      if (places[i] == place) note(&found, type, content);
    }
  }
  return found;
}

static avif_outline outline_of_item(box_bytes meta) {
  box_bytes pitm = find(meta, BOX('p', 'i', 't', 'm'));
  const uint32_t item = take(&pitm, take(&pitm, kVersionAndFlags) >> 24 ? 4 : 2);
  const box_bytes iprp = find(meta, BOX('i', 'p', 'r', 'p'));
  const properties found = properties_of(iprp, item);
  avif_outline outline = {.width = word_at(found.size, kVersionAndFlags), .height = word_at(found.size, kVersionAndFlags + 4)};
  for (box_bytes ipco = find(iprp, BOX('i', 'p', 'c', 'o')), content; ipco.size;) {
    outline.has_alpha |= take_box(&ipco, &content) == BOX('a', 'u', 'x', 'C') && names_alpha(content);
  }
  apply(&outline, found);
  return outline;
}

// The first track of AV1 that is not auxiliary has the colours.
static avif_outline outline_of_tracks(box_bytes moov) {
  enum { kVisualEntrySize = 78, kSideAt = 76, kLongerTimes = 12 };
  avif_outline outline = {0};
  for (box_bytes trak; moov.size;) {
    if (take_box(&moov, &trak) != BOX('t', 'r', 'a', 'k')) continue;
    const box_bytes table = find(find(find(trak, BOX('m', 'd', 'i', 'a')), BOX('m', 'i', 'n', 'f')), BOX('s', 't', 'b', 'l'));
    box_bytes entry = after(find(after(find(table, BOX('s', 't', 's', 'd')), kVersionAndFlags + 4), BOX('a', 'v', '0', '1')), kVisualEntrySize);
    if (!entry.size) continue;
    if (find(find(trak, BOX('t', 'r', 'e', 'f')), BOX('a', 'u', 'x', 'l')).size) {
      const box_bytes type = find(entry, BOX('a', 'u', 'x', 'i'));
      outline.has_alpha |= !type.size || names_alpha(type);
    } else if (!outline.width) {
      const box_bytes tkhd = find(trak, BOX('t', 'k', 'h', 'd'));
      const uint32_t at = kSideAt + (word_at(tkhd, 0) >> 24 ? kLongerTimes : 0);
      outline.width = word_at(tkhd, at) >> 16;
      outline.height = word_at(tkhd, at + 4) >> 16;
      outline.frames = word_at(find(table, BOX('s', 't', 's', 'z')), kVersionAndFlags + 4);
      properties found = {0};
      for (box_bytes content; entry.size;) {
        const uint32_t type = take_box(&entry, &content);
        note(&found, type, content);
      }
      apply(&outline, found);
    }
  }
  return outline;
}

avif_outline outline_of(uint32_t type, box_bytes content) {
  return type == BOX('m', 'e', 't', 'a') ? outline_of_item(after(content, kVersionAndFlags)) : outline_of_tracks(content);
}
