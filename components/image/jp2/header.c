#include "components/sdk/header.h"

#include <stddef.h>

#include "components/image/jp2/boxes.h"
#include "components/sdk/orientation.h"

// Takes the size from a codestream that starts this far into the next bytes. Returns false if they are too few, or damaged.
static bool read_size(header_reader* reader, jp2_facts facts, uint32_t at) {
  const uint8_t* const start = header_peek(reader, at + kSocSize + siz_size(0));
  if (!start || !starts_codestream(start + at)) return false;
  const uint8_t* const siz = start + at + kSocSize;
  const uint32_t components = component_count(siz);
  if (!header_peek(reader, at + kSocSize + siz_size(components))) return false;
  reader->result.width = measure(siz, components, is_transposed(facts.orientation), 0).samples;
  reader->result.height = measure(siz, components, !is_transposed(facts.orientation), 0).samples;
  reader->result.alpha = jp2_has_alpha(facts, components);
  return reader->result.width && reader->result.height;
}

static void swap_sides(header_result* result) {
  const uint32_t width = result->width;
  result->width = result->height;
  result->height = width;
}

// An orientation may follow the codestream, so this goes on to the file's end unless it finds one.
static void read_boxes(header_reader* reader, jp2_facts* facts) {
  header_result* const result = &reader->result;
  for (const uint8_t* box; !(result->width && facts->orientation) && (box = header_peek(reader, kLongBoxHeader));) {
    const uint32_t header = box_header_size(box);
    if (box_is(box, "jp2c") && !result->width && !read_size(reader, *facts, header)) return;
    if (box_size(box) < header || box_size(box) > INT64_MAX / 2) return;
    if (jp2_box_has_facts(box)) {
      const uint32_t size = box_size(box) - header < kMostBoxRead ? (uint32_t)box_size(box) - header : kMostBoxRead;
      if (!header_peek(reader, header + size)) return;
      jp2_note_box(facts, box, size);
      if (is_transposed(facts->orientation)) swap_sides(result);
    }
    header_skip(reader, box_is(box, "jp2h") ? header : box_size(box));
  }
}

void read_header(header_reader* reader) {
  header_result* const result = &reader->result;
  // The notes are the facts, and then a bit for a piece that starts among boxes.
  const uint64_t kAmongBoxes = UINT64_C(1) << 56;
  _Static_assert(offsetof(jp2_facts, declares_alpha) < 7 && sizeof(jp2_facts) == sizeof result->notes, "the facts leave the last byte");
  jp2_facts facts;
  memcpy(&facts, &result->notes, sizeof facts);
  if (!(result->notes & kAmongBoxes)) {
    const uint8_t* const file = header_peek(reader, kSignatureSize);
    if (file && !starts_boxes(file)) read_size(reader, facts, 0);
    if (!file || !starts_boxes(file)) return;
  }
  read_boxes(reader, &facts);
  memcpy(&result->notes, &facts, sizeof facts);
  result->notes = result->notes % kAmongBoxes | kAmongBoxes;
}
