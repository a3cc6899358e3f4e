#include "components/image/webp/lossy.h"

#include <string.h>

#include "components/image/webp/alpha.h"
#include "components/image/webp/halving.h"
#include "components/kernels/libwebp/decoder/lossy.h"
#include "src/webp/format_constants.h"

enum { kStripRows = 16 };

typedef struct {
  const uint8_t *u, *v;
} chroma_row;

typedef struct {
  VP8Decoder* decoder;
  row_sink* sink;
  WEBP_CSP_MODE format;
  bool has_alpha;
  alpha_reader alpha;
  uint8_t* spare;  // kStripRows rows of the luma's stride.
  size_t stride;
} lossy_writer;

static void take(lossy_writer* w, uint8_t* row, const uint8_t* alpha, int width) {
  if (w->has_alpha) WebPDispatchAlpha(alpha, 0, width, 1, row + 3, 0);
  sink_take(w->sink, row);
}

static bool put_row(lossy_writer* w, const uint8_t* luma, chroma_row near, chroma_row far, int width) {
  const uint8_t* alpha = 0;
  if (w->has_alpha && !(alpha = alpha_read_row(&w->alpha))) return false;
  uint8_t* const row = w->sink->room(w->sink);
  WebPUpsamplers[w->format](luma, NULL, near.u, near.v, far.u, far.v, row, NULL, width);
  take(w, row, alpha, width);
  return true;
}

// A row lies between two of chroma. So a strip's last row waits for the next strip, in `spare`.
static int put_whole(const VP8Io* io) {
  lossy_writer* const w = io->opaque;
  uint8_t *const kept_luma = w->spare, *const kept_u = kept_luma + w->stride, *const kept_v = kept_u + w->stride;
  chroma_row above = io->mb_y ? (chroma_row){kept_u, kept_v} : (chroma_row){io->u, io->v};
  const uint8_t* odd_luma = kept_luma;
  for (int y = 0; y < io->mb_h; y += 2) {
    const chroma_row below = {io->u + y / 2 * io->uv_stride, io->v + y / 2 * io->uv_stride};
    const uint8_t* const luma = io->y + y * io->y_stride;
    if (io->mb_y + y > 0 && !put_row(w, odd_luma, above, below, io->width)) return false;
    if (!put_row(w, luma, below, above, io->width)) return false;
    above = below;
    odd_luma = luma + io->y_stride;
  }
  if (io->mb_y + io->mb_h == io->height) return io->height % 2 || put_row(w, odd_luma, above, above, io->width);
  memcpy(kept_luma, odd_luma, w->stride);
  memcpy(kept_u, above.u, w->stride / 2);
  memcpy(kept_v, above.v, w->stride / 2);
  return true;
}

// The chroma is halved already. With no loop filter, a strip is a row of macroblocks, which libwebp never reads again.
static int put_halved(const VP8Io* io) {
  lossy_writer* const w = io->opaque;
  const plane luma = {w->decoder->cache_y, w->stride}, u = {w->decoder->cache_u, w->stride / 2}, v = {w->decoder->cache_v, w->stride / 2};
  const plane alpha = {w->has_alpha ? w->spare : 0, w->stride};
  uint32_t width = (uint32_t)io->width, height = (uint32_t)io->mb_h;
  for (uint32_t y = 0; y < height && w->has_alpha; ++y) {
    const uint8_t* const row = alpha_read_row(&w->alpha);
    if (!row) return false;
    memcpy(plane_row(alpha, y), row, width);
  }
  for (uint32_t done = 0; done < w->sink->halvings; ++done, width = (width + 1) / 2, height = (height + 1) / 2) {
    halve_plane(luma, alpha, width, height);
    if (done) halve_plane(u, alpha, width, height), halve_plane(v, alpha, width, height);
    if (w->has_alpha) halve_plane(alpha, (plane){0}, width, height);
  }
  for (uint32_t y = 0; y < height; ++y) {
    uint8_t* const row = w->sink->room(w->sink);
    WebPYUV444Converters[w->format](plane_row(luma, y), plane_row(u, y), plane_row(v, y), row, (int)width);
    take(w, row, w->spare + y * w->stride, (int)width);
  }
  return true;
}

// No encoder can start a partition with 255, which is outside the coder's range. What libwebp makes of it depends on the machine.
static const uint8_t* find_bad_start(const VP8Decoder* decoder, const uint8_t* modes) {
  if (*modes == 255) return modes;
  const uint8_t* start = decoder->br.buf_end + 3 * decoder->num_parts_minus_one;
  for (uint32_t i = 0; i <= decoder->num_parts_minus_one; start = decoder->parts[i++].buf_end) {
    if (*start == 255) return start;
  }
  return 0;
}

const uint8_t* webp_decode_lossy(const webp_frame* frame, bool red_first, row_sink* sink) {
  const uint8_t* const modes = frame->stream + VP8_FRAME_HEADER_SIZE;
  VP8Decoder* const decoder = VP8New();
  lossy_writer w = {.decoder = decoder, .sink = sink, .format = red_first ? MODE_RGBA : MODE_BGRA, .has_alpha = frame->has_alpha};
  VP8Io io = {.data = frame->stream, .data_size = frame->stream_size, .opaque = &w};
  if (!VP8GetHeaders(decoder, &io)) return decoder->br.buf ? modes : frame->stream;
  const uint8_t* const bad_start = find_bad_start(decoder, modes);
  if (bad_start) return bad_start;
  if (w.has_alpha && !alpha_open(&w.alpha, frame)) return frame->alpha;

  w.stride = (size_t)16 * (size_t)decoder->mb_w;
  w.spare = wasm_guard_calloc(kStripRows, w.stride);
  WebPInitUpsamplers();
  WebPInitYUV444Converters();
  WebPInitAlphaProcessing();
  io.put = sink->halvings ? put_halved : put_whole;
  io.bypass_filtering = sink->hides_blocks;
  const uint8_t* const end_of_modes = decoder->br.buf_end;
  if (lossy_decode(decoder, &io)) return 0;

  // Any bits are valid, so a fault shows only when a partition runs out.
  if (decoder->status == VP8_STATUS_USER_ABORT) return lossless_place(&w.alpha.lossless);
  const VP8BitReader* const tokens = decoder->parts + ((uint32_t)decoder->mb_y & decoder->num_parts_minus_one);
  return (tokens->eof ? tokens->buf_end : end_of_modes) - 1;
}
