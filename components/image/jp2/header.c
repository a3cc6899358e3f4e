#include "components/sdk/header.h"

#include "components/image/jp2/syntax.h"

// The notes say where a piece starts.
enum { kAtStart, kAmongBoxes, kAtCodestream };

static bool skip_to_codestream(header_reader* reader) {
  for (const uint8_t* box; (box = header_peek(reader, kLongBoxHeader));) {
    if (box_is(box, "jp2c")) {
      header_skip(reader, box_header_size(box));
      return true;
    }
    if (box_size(box) < box_header_size(box) || box_size(box) > INT64_MAX) break;
    header_skip(reader, box_size(box));
  }
  return false;
}

void read_header(header_reader* reader) {
  header_result* const result = &reader->result;
  if (result->notes == kAtStart) {
    const uint8_t* const file = header_peek(reader, kSignatureSize);
    if (!file) return;
    result->notes = starts_boxes(file) ? kAmongBoxes : kAtCodestream;
  }
  if (result->notes == kAmongBoxes && !skip_to_codestream(reader)) return;
  result->notes = kAtCodestream;

  const uint8_t* const start = header_peek(reader, kSocSize + siz_size(0));
  if (!start || !starts_codestream(start)) return;
  const uint8_t* const siz = start + kSocSize;
  const uint32_t components = component_count(siz);
  if (!header_peek(reader, kSocSize + siz_size(components))) return;
  result->width = measure(siz, components, 0, 0).samples;
  result->height = measure(siz, components, 1, 0).samples;
}
