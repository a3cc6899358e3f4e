#include "components/image/webp/alpha.h"

#include "src/dsp/dsp.h"

bool alpha_open(alpha_reader* r, const webp_frame* frame) {
  enum { kIsCompressed = 1, kFilterShift = 2, kReservedBits = 0xe2 };
  if (frame->alpha_size < 2 || frame->alpha[0] & kReservedBits) return false;
  VP8FiltersInit();
  r->lossless = (lossless_reader){.data = frame->alpha + 1, .size = frame->alpha_size - 1, .alpha_width = frame->width, .alpha_height = frame->height};
  r->filter = frame->alpha[0] >> kFilterShift & 3;
  r->row = wasm_guard_malloc(2 * frame->width);
  r->above = r->row + frame->width;
  if (frame->alpha[0] & kIsCompressed) return lossless_open(&r->lossless);
  r->stored = r->lossless.data;
  return r->lossless.size >= frame->width * frame->height;
}

const uint8_t* alpha_read_row(alpha_reader* r) {
  uint8_t* const row = r->row;
  const uint8_t* const filtered = r->stored ? r->stored : row;
  if (r->stored) {
    r->stored += r->lossless.alpha_width;
  } else if (!lossless_read_row(&r->lossless, row)) {
    return 0;
  }
  WebPUnfilters[r->filter](r->has_begun ? r->above : NULL, filtered, row, (int)r->lossless.alpha_width);
  r->has_begun = true;
  r->row = r->above;
  return r->above = row;
}
