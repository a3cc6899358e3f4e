// inflater.h, by the untouched library.

#include "components/kernels/zlib/inflater.h"
#include "wasm_rules/libs/guard/guard.h"
#include "zlib.h"

struct inflater {
  inflater_source* source;
  void* context;
  z_stream z;
  inflater_stop stop;
  uint8_t output[];
};

static void* allocate(void* unused, uInt count, uInt size) {
  (void)unused;
  return wasm_guard_malloc((size_t)count * size);
}

inflater* inflater_new(inflater_source* source, void* context, uint32_t most) {
  inflater* const stream = wasm_guard_malloc(sizeof *stream + most + kInflaterOverread);
  *stream = (inflater){source, context, .z = {.zalloc = allocate}};
  if (inflateInit(&stream->z) != Z_OK) __builtin_trap();
  return stream;
}

inflater_bytes inflater_take(inflater* stream, uint32_t size) {
  z_stream* const z = &stream->z;
  z->next_out = stream->output;
  z->avail_out = size;
  while (z->avail_out && stream->stop.reason == kStreamGoesOn) {
    const uint32_t offered = z->avail_in;
    const int status = inflate(z, Z_NO_FLUSH);
    stream->stop.read += offered - z->avail_in;
    if (status == Z_BUF_ERROR) {
      const inflater_bytes piece = stream->source(stream->context);
      z->next_in = (Bytef*)piece.data;
      z->avail_in = piece.size;
      if (!piece.size) stream->stop.reason = kStreamRanDry;
    } else if (status != Z_OK) {
      stream->stop.reason = status == Z_STREAM_END ? kStreamEnded : kStreamIsFaulty;
    }
  }
  return (inflater_bytes){stream->output, size - z->avail_out};
}

inflater_stop inflater_stopped(const inflater* stream) { return stream->stop; }
