#include "components/image/bmp/png/deflater.h"

#include <string.h>

#include "components/sdk/guarded.h"
#include "zlib.h"

// A band ends a block. Flat rows need long blocks, but where only zeros are sought it pays to stay in the cache.
enum { kBand = 2 << 20, kBandOfZeros = 128 << 10 };

// A block ends when it has this many literals and matches, which is checked after each piece of a row.
// Short blocks follow a picture more closely, but with no search their codes would take much of the time.
enum { kBlockSymbols = 8000, kBlockSymbolsOfZeros = 60000, kPiece = 6000 };
_Static_assert(kPiece % 12 == 0, "a piece is whole pixels of any size");
_Static_assert(kBlockSymbols + (kPiece + kLongestMatch) / kShortestMatch < kMostBlockMatches, "the matches fit");

enum { kZlibHeader = 2, kZlibTrailer = 4 };

struct deflater {
  deflate_blocks* blocks;
  uint8_t *buffer, *data;
  uint32_t buffer_size, band, adler;
  match_finder finder;
};

deflater* deflater_new(void) {
  deflater* const d = wasm_guard_malloc(sizeof *d);
  d->blocks = deflate_blocks_new();
  d->buffer = NULL;
  d->buffer_size = 0;
  return d;
}

void deflater_begin(deflater* d, match_rules rules, uint32_t rows, uint8_t* out, uint8_t* end) {
  if (end - out < kZlibHeader + kZlibTrailer) wasm_throw(IMAGE_OUTPUT_FULL);
  out[0] = 0x78, out[1] = 0x9c;
  deflate_blocks_begin(d->blocks, out + kZlibHeader, end - kZlibTrailer);
  d->adler = 1;

  d->band = rules.depth ? kBand : kBandOfZeros;
  const uint32_t whole = rows * rules.stride, most = 2 * kDeflateWindow + d->band + rules.stride;
  const uint32_t size = (whole < most ? whole : most) + 2 * kMatchMargin;
  if (size > d->buffer_size) {
    wasm_guard_free(d->buffer);
    d->buffer = memset(wasm_guard_malloc(d->buffer_size = size), 0, kMatchMargin);
  }

  match_finder* const f = &d->finder;
  f->rules = rules;
  f->data = d->data = d->buffer + kMatchMargin;
  f->size = f->block_start = f->covered = f->count = f->saved = 0;
  if (!rules.depth) return;
  memset(&f->latest, 0, sizeof f->latest);
  memset(f->to_earlier, 255, sizeof f->to_earlier);
}

static void end_block(deflater* d, uint32_t end, bool is_last) {
  match_finder* const f = &d->finder;
  deflate_blocks_add(d->blocks, f->data, f->block_start, end, f->matches, f->count, is_last);
  f->block_start = f->covered = end;
  f->count = f->saved = 0;
}

static void compress_band(deflater* d, bool is_last) {
  match_finder* const f = &d->finder;
  const uint32_t stride = f->rules.stride, most_symbols = f->rules.depth ? kBlockSymbols : kBlockSymbolsOfZeros;
  memset(d->data + f->size, 0, kMatchMargin);
  d->adler = (uint32_t)adler32(d->adler, f->data + f->block_start, f->size - f->block_start);
  for (uint32_t row = f->block_start; row < f->size; row += stride) {
    for (uint32_t at = row + 1; at < row + stride; at += kPiece) {
      const uint32_t end = at + kPiece < row + stride ? at + kPiece : row + stride;
      find_matches(f, at, end);
      const uint32_t done = end > f->covered ? end : f->covered;
      const bool is_full = done - f->block_start - f->saved >= most_symbols || f->count >= kBlockSymbols;
      if (is_full && done < f->size) end_block(d, done, false);
    }
  }
  end_block(d, f->size, is_last);
}

uint8_t* deflater_row(deflater* d) {
  match_finder* const f = &d->finder;
  if (f->size - f->block_start >= d->band) {
    compress_band(d, false);
    const uint32_t shift = (f->size / kDeflateWindow - 1) * kDeflateWindow;
    shift_places(f, shift);
    memmove(d->data, d->data + shift, f->size);
  }
  f->size += f->rules.stride;
  return d->data + f->size - f->rules.stride;
}

uint8_t* deflater_end(deflater* d) {
  compress_band(d, true);
  uint8_t* const end = deflate_blocks_end(d->blocks);
  if (!end) wasm_throw(IMAGE_OUTPUT_FULL);
  store_le32(end, __builtin_bswap32(d->adler));
  return end + kZlibTrailer;
}
