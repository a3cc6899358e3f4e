#include "components/image/jp2/survey.h"

#include "components/image/jp2/syntax.h"

enum { kCod = 0xff52, kCoc = 0xff53, kSot = 0xff90, kEoc = 0xffd9 };
enum { kMostComponents = 8, kMostTiles = 65535 };
enum { kNarrowTile = 16, kMostNarrowRows = 1 << 20 };

// The part of the input that is still to be read. `at` is the job's failure offset.
typedef struct {
  const uint8_t* file;
  uint32_t *at, end;
} cursor;

static const uint8_t* peek(cursor c, uint32_t size) { return c.end - *c.at >= size ? c.file + *c.at : NULL; }

// Moves into the first box of a kind, and returns the size of its content, or 0 if there is none.
static uint32_t enter_box(cursor c, const char* kind) {
  for (const uint8_t* box; (box = peek(c, kLongBoxHeader));) {
    const uint32_t header = box_header_size(box), size = (uint32_t)box_size(box);
    const bool is_whole = size >= header && size == box_size(box) && peek(c, size);
    if (box_is(box, kind)) {
      // Writers get the codestream's size wrong often enough that OpenJPEG ignores it.
      *c.at += header;
      return is_whole && size > header ? size - header : c.end - *c.at;
    }
    if (!is_whole) break;
    *c.at += size;
  }
  return 0;
}

// The first colour box counts.
static image_status read_colour(jp2_survey* survey, cursor c) {
  enum { kEnumerated = 1, kRestrictedProfile, kAnyProfile, kDataAt = 3 };
  enum { kUnstated = 0, kCmyk = 12, kSrgb = 16, kGray, kSycc, kEycc = 24 };
  const uint32_t size = enter_box(c, "jp2h") ? enter_box(c, "colr") : 0;
  if (size < kDataAt + 4) return IMAGE_OK;
  const uint8_t* const box = c.file + *c.at;
  if (box[0] == kRestrictedProfile || box[0] == kAnyProfile) survey->profile = (image_profile){box + kDataAt, size - kDataAt};
  const uint32_t space = box[0] == kEnumerated ? load_be32(box + kDataAt) : kUnstated;
  return space == kUnstated || space == kCmyk || (space >= kSrgb && space <= kSycc) || space == kEycc ? IMAGE_OK : IMAGE_UNSUPPORTED;
}

// Each row of a tile costs as much as several pixels, however few it has.
static bool has_too_many_narrow_rows(axis x, axis y) {
  const uint64_t tiles_across = x.tiles < x.samples ? x.tiles : x.samples;
  return x.samples < kNarrowTile * tiles_across && tiles_across * y.samples > kMostNarrowRows;
}

// Moves to the first tile-part, and lowers `reduce` to the fewest decomposition levels on the way.
static bool read_main_header(cursor c, uint32_t* reduce) {
  for (const uint8_t* marker; (marker = peek(c, 12));) {
    const uint32_t kind = load_be16(marker), size = 2 + load_be16(marker + 2);
    if (kind == kSot) return true;
    if (marker[0] != 0xff) return false;
    const uint32_t levels = kind == kCod ? marker[9] : kind == kCoc ? marker[6] : *reduce;
    *reduce = levels < *reduce ? levels : *reduce;
    // Markers from FF30 to FF3F have no segment.
    const uint32_t skip = kind >> 4 == 0xff3 ? 2 : size;
    if (!peek(c, skip)) return false;
    *c.at += skip;
  }
  return false;
}

static bool has_every_tile(cursor c, uint32_t tiles) {
  uint8_t seen[kMostTiles / 8 + 1] = {0};
  uint32_t missing = tiles;
  for (const uint8_t* sot; (sot = peek(c, 12)) && load_be16(sot) == kSot;) {
    const uint32_t tile = load_be16(sot + 4), size = load_be32(sot + 6);
    if (tile >= tiles || (size && size < 12) || !peek(c, size)) return false;
    missing -= !(seen[tile / 8] >> tile % 8 & 1);
    seen[tile / 8] |= (uint8_t)(1 << tile % 8);
    *c.at += size;
    // Size 0 runs to the end marker, which coded data cannot contain.
    while (!size && peek(c, 2) && load_be16(c.file + *c.at) != kEoc) ++*c.at;
  }
  return !missing && peek(c, 2) && load_be16(c.file + *c.at) == kEoc;
}

image_status jp2_take_survey(jp2_survey* survey, qip_job* job, uint32_t reduce, image_limits limits) {
  cursor c = {job->input, &job->failure_offset, job->input_size};
  survey->has_boxes = peek(c, kSignatureSize) && starts_boxes(c.file);
  if (survey->has_boxes) {
    if (read_colour(survey, c)) return IMAGE_UNSUPPORTED;
    *c.at = 0;
    if (!enter_box(c, "jp2c")) return IMAGE_MALFORMED;
  }

  const uint8_t* const start = peek(c, kSocSize + siz_size(0));
  if (!start || !starts_codestream(start)) return IMAGE_MALFORMED;
  *c.at += kSocSize;
  const uint8_t* const siz = start + kSocSize;
  const uint32_t components = component_count(siz);
  if (!components || !peek(c, siz_size(components))) return IMAGE_MALFORMED;
  if (components > kMostComponents) return IMAGE_UNSUPPORTED;
  if (!read_main_header(c, &reduce)) return IMAGE_MALFORMED;

  // An image that lies between two samples of the lower resolution would vanish there.
  axis x, y;
  for (;; --reduce) {
    x = measure(siz, components, 0, reduce);
    y = measure(siz, components, 1, reduce);
    if (!reduce || (x.samples && y.samples)) break;
  }
  survey->reduce = reduce;
  const image_status status = image_check_size(limits, x.samples, y.samples);
  if (status) return status;
  if ((uint64_t)x.tiles * y.tiles > kMostTiles || !has_every_tile(c, x.tiles * y.tiles)) return IMAGE_MALFORMED;
  job->failure_offset = 0;
  if (has_too_many_narrow_rows(x, y)) return IMAGE_UNSUPPORTED;
  const uint64_t whole_pixels = (uint64_t)measure(siz, components, 0, 0).samples * measure(siz, components, 1, 0).samples;
  survey->whole_pixels = whole_pixels < limits.max_pixels ? (uint32_t)whole_pixels : limits.max_pixels;
  return IMAGE_OK;
}
