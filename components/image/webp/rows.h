// Decodes one picture or frame, a row at a time. Call it within image_guard, which frees its memory.
#ifndef COMPONENTS_IMAGE_WEBP_ROWS_H_
#define COMPONENTS_IMAGE_WEBP_ROWS_H_

#include "components/image/webp/container.h"

// Where the rows go. It is the first member of whatever takes them.
typedef struct row_sink {
  uint8_t* (*room)(struct row_sink*);  // For the next row, which may never come.
  void (*take)(struct row_sink*, const uint8_t* row);
  bool hides_blocks;  // The picture will be made so much smaller that it needs no loop filter.
  uint32_t halvings;  // Only with `hides_blocks`: up to 3 for a lossy frame, and 1 for a lossless one.
  uint32_t taken;     // The rows before this one.
} row_sink;

// A lenient decoding stops at a fault, unless it has no row to show.
void webp_decode_rows(const webp_file* file, const webp_frame* frame, row_sink* sink);

static inline void sink_take(row_sink* sink, const uint8_t* row) {
  sink->take(sink, row);
  ++sink->taken;
}

#endif
