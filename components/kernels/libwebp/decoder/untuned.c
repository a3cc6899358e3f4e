// lossy.h and lossless.h by the untouched library. That can resume a lossless stream at any row, but holds the whole picture.

#include <string.h>

#include "components/kernels/libwebp/decoder/lossless.h"
#include "components/kernels/libwebp/decoder/lossy.h"
#include "src/dec/alphai_dec.h"

bool lossy_decode(VP8Decoder* dec, VP8Io* io) { return VP8Decode(dec, io); }

struct lossless_state {
  int rows_read;
  ALPHDecoder alpha;
  VP8Io io;
  WebPDecBuffer output;
  WebPDecoderOptions options;
  WebPDecParams parameters;
};

static bool open_alpha(lossless_reader* reader, ALPHDecoder* alpha) {
  alpha->width = alpha->io.crop_right = (int)reader->alpha_width;
  alpha->height = alpha->io.crop_bottom = (int)reader->alpha_height;
  if (!VP8LDecodeAlphaHeader(alpha, reader->data, reader->size)) return false;
  alpha->output = wasm_guard_calloc(reader->alpha_width, reader->alpha_height);
  reader->decoder = alpha->vp8l_dec;
  return true;
}

bool lossless_open(lossless_reader* reader) {
  struct lossless_state* const s = reader->state = wasm_guard_calloc(1, sizeof *s);
  if (reader->alpha_width) return open_alpha(reader, &s->alpha);
  s->io = (VP8Io){.data = reader->data, .data_size = reader->size, .opaque = &s->parameters};
  if (!VP8LDecodeHeader(reader->decoder = VP8LNew(), &s->io)) return false;
  s->output.colorspace = reader->red_first ? MODE_RGBA : MODE_BGRA;
  s->options = (WebPDecoderOptions){.use_cropping = 1, .crop_width = s->io.width, .crop_height = 1};
  s->parameters = (WebPDecParams){.output = &s->output, .options = &s->options};
  return true;
}

bool lossless_read_row(lossless_reader* reader, uint8_t* row) {
  struct lossless_state* const s = reader->state;
  const int y = s->rows_read++;
  if (reader->alpha_width) {
    if (!VP8LDecodeAlphaImageStream(&s->alpha, y + 1)) return false;
    memcpy(row, s->alpha.output + y * s->alpha.width, reader->alpha_width);
    return true;
  }
  // With a stride of 0, every row goes to this place.
  s->output.u.RGBA.rgba = row;
  s->io.crop_bottom = y + 1;
  return VP8LDecodeImage(reader->decoder);
}
