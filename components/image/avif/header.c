#include "components/sdk/header.h"

#include "components/image/avif/outline.h"
#include "components/sdk/orientation.h"

// A box lists an item's properties only after them all, so it must come in one piece. defs.bzl has the same size.
enum { kLargestPiece = 4 << 20 };

// The notes hold the type of the box that has the picture, once `ftyp` has been read.
void read_header(header_reader* reader) {
  header_result* const result = &reader->result;
  for (const uint8_t* at; (at = header_peek(reader, kLongBoxHead));) {
    const box_head box = read_box_head((box_bytes){at, kLongBoxHead});
    if (!box.size || box.size > INT64_MAX / 2 || (!result->notes && box.type != BOX('f', 't', 'y', 'p'))) return;
    if (!result->notes || box.type == result->notes) {
      const uint32_t size = box.size < kLargestPiece ? (uint32_t)box.size : kLargestPiece;
      if (!header_peek(reader, size)) return;
      const box_bytes content = {at + box.head, size - box.head};
      if (result->notes) {
        const avif_outline outline = outline_of(box.type, content);
        const bool transposed = is_transposed(outline.orientation);
        result->width = transposed ? outline.crop.height : outline.crop.width;
        result->height = transposed ? outline.crop.width : outline.crop.height;
        result->frames = outline.frames;
        result->alpha = outline.has_alpha;
        return;
      }
      if (!(result->notes = picture_box_type(content))) return;
    }
    header_skip(reader, box.size);
  }
}
