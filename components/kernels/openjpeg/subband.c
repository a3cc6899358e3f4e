// Gathers the bytes of each code block from the file, and hands them to our decoder or, for HTJ2K, to OpenJPEG's.

#include "components/kernels/openjpeg/subband.h"

#include "opj_includes.h"
#include "wasm_rules/libs/guard/guard.h"

// Defined in ht_dec.c, and declared in no header.
OPJ_BOOL opj_t1_ht_decode_cblk(opj_t1_t*, opj_tcd_cblk_dec_t*, OPJ_UINT32 orientation, OPJ_UINT32 roi_shift, OPJ_UINT32 style,
                               opj_event_mgr_t*, opj_mutex_t*, OPJ_BOOL checks_termination);

static struct {
  int malformed;
  size_t capacity;
  uint8_t* bytes;
  void* work;
  opj_t1_t high_throughput;
} shared;

void subbands_begin(int malformed) {
  memset(&shared, 0, sizeof shared);
  shared.malformed = malformed;
}

size_t subband_open(subband* s, const coded_band* band, const tile_part* parts, area extent, int64_t x0, int64_t x1) {
  const int64_t grid = -(1 << band->log_width);
  const int64_t left = greatest(x0 & grid, extent.x0), right = greatest(left, least(-(-x1 & grid), extent.x1));
  const int64_t start = least(left, x0) - kSlack;
  *s = (subband){
      .band = band,
      .parts = parts,
      .extent = extent,
      .strip = {(int32_t)left, extent.y0, (int32_t)right, extent.y0},
      .stride = (size_t)(greatest(right, x1) + kSlack - start + 3) & ~(size_t)3,
      .strip_at = (size_t)(left - start),
      .asked_at = (size_t)(x0 - start),
  };
  return s->stride * (size_t)((least(1 << band->log_height, extent.y1 - extent.y0) + 3) & ~3);
}

static void copy_chunk(const tile_part* part, block_chunk chunk, uint8_t* to) {
  for (; chunk.size; part = part->next) {
    const uint32_t skipped = (uint32_t)least(chunk.offset, part->size), size = (uint32_t)least(chunk.size, part->size - skipped);
    memcpy(to, part->bytes + skipped, size);
    to += size;
    chunk = (block_chunk){chunk.offset - skipped, chunk.size - size};
  }
}

static uint8_t* gather(const tile_part* parts, const coded_block* block, uint32_t* size) {
  const block_chunk* const chunks = (const block_chunk*)(block->segments + block->segment_count);
  *size = 0;
  for (uint32_t i = 0; i < block->chunk_count; ++i) *size += chunks[i].size;
  if (*size >= shared.capacity) {
    wasm_guard_free(shared.bytes);
    wasm_guard_free(shared.work);
    shared.capacity = *size + 8192;
    shared.bytes = wasm_guard_calloc(1, shared.capacity + 16);
    shared.work = wasm_guard_malloc(block_work_size(shared.capacity));
  }
  // What ht_dec.c takes for damage depends on the alignment, so it gets the one that it would have had.
  uint8_t* const bytes = shared.bytes + (block->chunk_count == 1 ? chunks->offset % 4 : 0);
  for (uint32_t i = 0, at = 0; i < block->chunk_count; at += chunks[i++].size) copy_chunk(parts, chunks[i], bytes + at);
  return bytes;
}

static void decode_high_throughput(const code_block* block, uint32_t size, int most_planes, sample* out, size_t stride) {
  opj_tcd_seg_t segments[2] = {0};
  for (uint32_t i = 0; i < 2 && i < block->segment_count; ++i) {
    segments[i] = (opj_tcd_seg_t){.len = block->segments[i].size, .real_num_passes = block->segments[i].passes};
  }
  opj_tcd_cblk_dec_t upstream = {
      .segs = segments,
      .chunks = &(opj_tcd_seg_data_chunk_t){(OPJ_BYTE*)block->bytes, size},
      .x1 = (int32_t)block->width,
      .y1 = (int32_t)block->height,
      .Mb = (uint32_t)most_planes,
      .numbps = (uint32_t)block->planes,
      .numsegs = block->segment_count,
      .numchunks = 1,
  };
  opj_t1_t* const t1 = &shared.high_throughput;
  if (!opj_t1_ht_decode_cblk(t1, &upstream, block->coding.orientation, 0, block->coding.style, NULL, NULL, false)) {
    wasm_throw(shared.malformed);
  }
  for (uint32_t y = 0; y < block->height; ++y) block_dequantize(block->coding, t1->data + y * block->width, block->width, out + y * stride);
}

NEVER_INLINE static void clear(sample* out, size_t stride, uint32_t width, uint32_t height) {
  for (; height; --height, out += stride) memset(out, 0, width * sizeof *out);
}

// From left to right, since a block may write zeros past its right edge. One with no data need only clear what the one
// above it left.
NEVER_INLINE static void decode_strip(subband* s) {
  const coded_band* const band = s->band;
  s->strip.y0 = s->strip.y1;
  s->strip.y1 = (int32_t)least((int64_t)(s->strip.y0 | ((1 << band->log_height) - 1)) + 1, s->extent.y1);
  const uint32_t height = (uint32_t)(s->strip.y1 - s->strip.y0);
  sample* out = s->samples + s->strip_at;
  s->is_blank = true;
  for (int32_t x = s->strip.x0, width; x < s->strip.x1; x += width, out += width) {
    width = (int32_t)least((~x & ((1 << band->log_width) - 1)) + 1, s->strip.x1 - x);
    const coded_block* const coded = band->blocks[block_index(band, s->extent, x, s->strip.y0)];
    if (!coded) {
      const bool is_dirty = s->strip.y0 > s->extent.y0 && band->blocks[block_index(band, s->extent, x, s->strip.y0 - 1)];
      if (is_dirty) clear(out, s->stride, (uint32_t)width, height);
      continue;
    }
    s->is_blank = false;
    uint32_t size;
    const uint8_t* const bytes = gather(s->parts, coded, &size);
    const code_block block = {band->coding, (uint32_t)width, height, coded->planes, coded->segment_count, coded->segments, bytes};
    if (band->coding.style & kHighThroughput) {
      decode_high_throughput(&block, size, band->most_planes, out, s->stride);
    } else {
      block_decode(&block, shared.work, out, s->stride);
    }
  }
}

sample* subband_row(subband* s, int32_t y) {
  while (y >= s->strip.y1) decode_strip(s);
  return s->samples + (s->is_blank ? 0 : (size_t)(y - s->strip.y0) * s->stride) + s->asked_at;
}
