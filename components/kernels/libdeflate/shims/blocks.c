// Takes the place of deflate_compress.c, which it includes for its static functions.

#include "components/kernels/libdeflate/shims/blocks.h"

#include "lib/deflate_compress.c"
#include "wasm_rules/libs/guard/guard.h"

struct deflate_blocks {
  struct libdeflate_compressor* compressor;
  struct deflate_output_bitstream stream;
  struct deflate_sequence sequences[kMostBlockMatches + 1];
};

deflate_blocks* deflate_blocks_new(void) {
  deflate_blocks* const blocks = wasm_guard_malloc(sizeof *blocks);
  // As at level 0, it ends before the match finders.
  blocks->compressor = libdeflate_aligned_malloc(wasm_guard_malloc, MATCHFINDER_MEM_ALIGNMENT, offsetof(struct libdeflate_compressor, p));
  deflate_init_static_codes(blocks->compressor);
  return blocks;
}

void deflate_blocks_begin(deflate_blocks* blocks, uint8_t* out, uint8_t* end) { blocks->stream = (struct deflate_output_bitstream){.next = out, .end = end}; }

// Neighbours are often equal, and would wait for each other's count in one table.
typedef u32 literal_counts[4][DEFLATE_NUM_LITERALS];

static void count_literals(literal_counts counts, const u8* next, const u8* end) {
  for (; end - next >= 4; next += 4) {
    const u32 four = get_unaligned_le32(next);
    ++counts[3][four >> 24], ++counts[2][four >> 16 & 255], ++counts[1][four >> 8 & 255], ++counts[0][four & 255];
  }
  while (next < end) ++counts[0][*next++];
}

__attribute__((noinline)) static void make_sequences(deflate_blocks* blocks, const u8* data, u32 at, u32 end, const deflate_match* matches, u32 count) {
  struct libdeflate_compressor* const c = blocks->compressor;
  struct deflate_sequence* sequence = blocks->sequences;
  literal_counts counts = {0};
  deflate_begin_sequences(c, sequence);
  for (u32 i = 0;; ++i) {
    const u32 literals_end = i < count ? matches[i].start : end;
    count_literals(counts, data + at, data + literals_end);
    sequence->litrunlen_and_length = literals_end - at;
    if (i == count) break;
    deflate_choose_match(c, matches[i].length, matches[i].distance, false, &sequence);
    at = literals_end + matches[i].length;
  }
  for (u32 i = 0; i < DEFLATE_NUM_LITERALS; ++i) c->freqs.litlen[i] = counts[0][i] + counts[1][i] + counts[2][i] + counts[3][i];
}

void deflate_blocks_add(deflate_blocks* blocks, const uint8_t* data, uint32_t start, uint32_t end, const deflate_match* matches, uint32_t count,
                        bool is_last) {
  if (blocks->stream.overflow) return;
  make_sequences(blocks, data, start, end, matches, count);
  deflate_finish_block(blocks->compressor, &blocks->stream, data + start, end - start, blocks->sequences, is_last);
}

uint8_t* deflate_blocks_end(deflate_blocks* blocks) {
  struct deflate_output_bitstream* const stream = &blocks->stream;
  if (stream->overflow) return NULL;
  if (stream->bitcount) *stream->next++ = (u8)stream->bitbuf;
  return stream->next;
}
