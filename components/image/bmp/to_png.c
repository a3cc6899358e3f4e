#include <string.h>

#include "components/image/bmp/png/trial.h"
#include "components/sdk/guarded.h"
#include "wasm_rules/qip/qip.h"
#include "zlib.h"

enum { kChunkHead = 8, kChunkTail = 4 };

// The signature, IHDR, PLTE, tRNS, IEND and the frames of the other chunks take less.
enum { kMostFraming = 1200 };

typedef struct {
  qip_job* job;
  uint32_t level;
  bmp_reader bmp;
  png_source source;
} encoding;

static void store_be32(uint8_t* at, uint32_t value) { store_le32(at, __builtin_bswap32(value)); }

// Frames the content that lies from chunk + kChunkHead to `end`, and returns the chunk's end.
static uint8_t* close_chunk(uint8_t* chunk, const char* kind, uint8_t* end) {
  const uint32_t size = (uint32_t)(end - chunk) - kChunkHead;
  store_be32(chunk, size);
  memcpy(chunk + 4, kind, 4);
  store_be32(end, (uint32_t)crc32(0, chunk + 4, 4 + size));
  return end + kChunkTail;
}

static uint8_t* write_header(uint8_t* chunk, const bmp_reader* bmp, png_form form) {
  uint8_t* const fields = chunk + kChunkHead;
  store_be32(fields, bmp->width);
  store_be32(fields + 4, bmp->height);
  memcpy(fields + 8, (uint8_t[]){form.depth, form.colour_type, 0, 0, 0}, 5);
  return close_chunk(chunk, "IHDR", fields + 13);
}

static uint8_t* write_profile(uint8_t* chunk, image_profile profile, deflater* d, uint8_t* limit) {
  static const char kNameAndMethod[] = "ICC\0";
  memcpy(chunk + kChunkHead, kNameAndMethod, sizeof kNameAndMethod);
  deflater_begin(d, (match_rules){.step = 1, .stride = profile.size, .depth = 32, .shortest = 4}, 1, chunk + kChunkHead + sizeof kNameAndMethod, limit);
  memcpy(deflater_row(d), profile.data, profile.size);
  return close_chunk(chunk, "iCCP", deflater_end(d));
}

static uint8_t* write_palette(uint8_t* chunk, const png_palette* palette) {
  uint8_t* at = chunk + kChunkHead;
  for (uint32_t i = 0; i < palette->size; ++i, at += 3) store_be32(at, palette->colours[i] << 8);
  chunk = close_chunk(chunk, "PLTE", at);
  if (!palette->translucent) return chunk;
  at = chunk + kChunkHead;
  for (uint32_t i = 0; i < palette->translucent; ++i) *at++ = (uint8_t)(palette->colours[i] >> 24);
  return close_chunk(chunk, "tRNS", at);
}

// Returns how far the streams may go. The rest of the output is room for all that frames them.
static uint8_t* reserve(const encoding* e) {
  const uint64_t plain = (uint64_t)(1 + png_row_size(e->source.direct, e->bmp.width)) * e->bmp.height + e->bmp.profile.size;
  const uint64_t size = plain + plain / 1024 + 2 * kMostFraming;
  if (!qip_reserve(e->job, size)) wasm_throw(IMAGE_OUT_OF_MEMORY);
  if (e->job->output_capacity < 2 * kMostFraming) wasm_throw(IMAGE_OUTPUT_FULL);
  return e->job->output + (size < e->job->output_capacity ? size : e->job->output_capacity) - kMostFraming;
}

static void encode(void* argument) {
  encoding* const e = argument;
  png_source_open(&e->source, &e->bmp);
  uint8_t *const limit = reserve(e), *at = e->job->output;
  const png_method method = png_choose_method(&e->source, e->level, at, limit);

  memcpy(at, "\x89PNG\r\n\x1a\n", 8);
  at = write_header(at + 8, &e->bmp, method.form);
  if (e->bmp.profile.size) at = write_profile(at, e->bmp.profile, e->source.deflater, limit);
  if (method.form.colour_type == kPngIndexed) at = write_palette(at, &e->source.palette);
  at = close_chunk(at, "IDAT", png_compress_rows(&e->source, method, (png_sample){1, e->bmp.height, 0}, at + kChunkHead, limit));
  at = close_chunk(at, "IEND", at + kChunkHead);
  e->job->output_size = (uint32_t)(at - e->job->output);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  encoding e = {.job = job, .level = uniforms->level};
  image_status status = bmp_open(&e.bmp, job, IMAGE_LIMITS(uniforms));
  if (status) return status;
  status = image_guard(encode, &e);
  bmp_close(&e.bmp);
  return status;
}
