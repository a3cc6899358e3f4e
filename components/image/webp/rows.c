#include "components/image/webp/rows.h"

#include "components/image/webp/halving.h"
#include "components/image/webp/lossy.h"
#include "components/kernels/libwebp/decoder/lossless.h"

static bool read_halved_row(lossless_reader* reader, const webp_frame* frame, uint32_t y, uint8_t* upper, uint8_t* row) {
  uint8_t* const lower = y + 1 < frame->height ? upper + 4 * (frame->width + kHalvingSlack) : upper;
  if (!lossless_read_row(reader, upper) || (lower != upper && !lossless_read_row(reader, lower))) return false;
  halve_pixels(upper, lower, frame->width, frame->has_alpha, row);
  return true;
}

// Returns NULL, or the place of a fault.
static const uint8_t* decode_lossless(const webp_file* file, const webp_frame* frame, row_sink* sink) {
  lossless_reader reader = {.data = frame->stream, .size = frame->stream_size, .red_first = file->decoding->red_first};
  if (!lossless_open(&reader)) {
    qip_job* const job = file->decoding->job;
    if (reader.decoder->status == VP8_STATUS_UNSUPPORTED_FEATURE) image_refuse(job, IMAGE_UNSUPPORTED, (uint32_t)(lossless_place(&reader) - job->input));
    return lossless_place(&reader);
  }
  uint8_t* const pair = sink->halvings ? wasm_guard_calloc(2 * (frame->width + kHalvingSlack), 4) : 0;
  for (uint32_t y = 0; y < frame->height; y += pair ? 2 : 1) {
    uint8_t* const row = sink->room(sink);
    if (!(pair ? read_halved_row(&reader, frame, y, pair, row) : lossless_read_row(&reader, row))) return lossless_place(&reader);
    sink_take(sink, row);
  }
  return 0;
}

void webp_decode_rows(const webp_file* file, const webp_frame* frame, row_sink* sink) {
  const uint8_t* const fault = frame->is_lossless ? decode_lossless(file, frame, sink) : webp_decode_lossy(frame, file->decoding->red_first, sink);
  const bool has_rows = sink->taken || frame->stream != file->first.stream;
  if (fault && !(file->decoding->lenient && has_rows)) webp_refuse(file, fault);
}
