// Decodes the bulk of a lossless image's pixels, ahead of upstream's loop.
//
// Upstream keeps its bit reader in memory, and tests for the end of the input, the row and the tile
// at each symbol. This keeps the reader in registers, and runs to the end of a tile's row at a time.
// It stops short of the input's end, and upstream, which can resume anywhere, does the rest.

#define VP8LDecodeImage resume_image
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "src/dec/vp8l_dec.c"
#pragma GCC diagnostic pop
#undef VP8LDecodeImage

#include <stdbool.h>

#include "components/kernels/low_bits_first.h"
#include "components/kernels/simd128.h"

// A pixel takes two refills at most, and the hand-over reads one more word.
enum { kInputMargin = 32 };

static inline uint32_t entry_of(const HuffmanCode* table, uint32_t index) {
  _Static_assert(sizeof *table == 4 && offsetof(HuffmanCode, value) == 2, "one load gives both fields");
  uint32_t entry;
  memcpy(&entry, table + index, sizeof entry);
  return entry;
}

ALWAYS_INLINE uint32_t take_symbol(bit_source* source, const HuffmanCode* table) {
  const uint32_t index = peek_bits(source, HUFFMAN_TABLE_BITS);
  uint32_t entry = entry_of(table, index);
  if ((uint8_t)entry > HUFFMAN_TABLE_BITS) {
    drop_bits(source, HUFFMAN_TABLE_BITS);
    entry = entry_of(table, index + (entry >> 16) + peek_bits(source, (uint8_t)entry - HUFFMAN_TABLE_BITS));
  }
  drop_bits(source, (uint8_t)entry);
  return entry >> 16;
}

// A length or a distance is its two highest bits and their place, and then the other bits.
static inline int take_number(bit_source* source, uint32_t symbol) {
  const uint32_t low_bits = symbol / 2 - 1;
  return 1 + (int)(symbol < 4 ? symbol : (2 + symbol % 2) << low_bits | take_bits(source, low_bits));
}

// Returns where the copy ends, or NULL if it lies outside the image.
NEVER_INLINE static uint32_t* copy(VP8LDecoder* dec, bit_source* source, const HTreeGroup* codes, uint32_t symbol, uint32_t* out) {
  const int length = take_number(source, symbol - NUM_LITERAL_CODES);
  refill_bits(source);
  const int distance = PlaneCodeToDistance(dec->width, take_number(source, take_symbol(source, codes->htrees[DIST])));
  const int at = (int)(out - dec->pixels), room = dec->width * dec->height - at;
  if (distance > at || length > room) return NULL;
  if (distance >= 4 && length + 3 <= room) {
    // Most copies are short, and an engine's memory.copy is a call.
    for (int i = 0; i < length; i += 4) wasm_v128_store(out + i, wasm_v128_load(out + i - distance));
  } else {
    CopyBlock32b(out, distance, length);
  }
  const VP8LColorCache cache = dec->hdr.color_cache;
  // A copy that overlaps itself repeats, and its last round leaves in the cache what all would.
  for (int i = length > distance ? length - distance : 0; i < length && dec->hdr.color_cache_size; ++i) {
    VP8LColorCacheInsert(&cache, out[i]);
  }
  return out + length;
}

// Decodes with one set of codes, up to `end` or just before a copy. Then `symbol` is the copy's, and else 0.
ALWAYS_INLINE uint32_t* read_span(bit_source* source, const uint8_t* last_input, const HTreeGroup* codes, VP8LColorCache cache,
                                  uint32_t* out, const uint32_t* end, uint32_t* symbol) {
  const HuffmanCode *const greens = codes->htrees[GREEN], *const reds = codes->htrees[RED], *const blues = codes->htrees[BLUE];
  const HuffmanCode* const alphas = codes->htrees[ALPHA];
  const bool only_green = codes->is_trivial_literal, has_alpha = alphas->bits != 0;
  const uint32_t fixed = only_green ? codes->literal_arb : has_alpha ? 0 : (uint32_t)alphas->value << 24;
  for (*symbol = 0; out < end && source->next <= last_input;) {
    refill_bits(source);
    const uint32_t green = take_symbol(source, greens);
    uint32_t pixel = fixed | green << 8;
    if (green < NUM_LITERAL_CODES) {
      if (!only_green) {
        pixel |= take_symbol(source, reds) << 16;
        pixel |= take_symbol(source, blues);
        if (has_alpha) {
          refill_bits(source);
          pixel |= take_symbol(source, alphas) << 24;
        }
      }
    } else if (green >= NUM_LITERAL_CODES + NUM_LENGTH_CODES) {
      pixel = cache.colors[green - NUM_LITERAL_CODES - NUM_LENGTH_CODES];
    } else {
      *symbol = green;
      break;
    }
    *out++ = pixel;
    VP8LColorCacheInsert(&cache, pixel);
  }
  return out;
}

// Decodes to the end of the row, or with a copy past it. Returns false for a bad copy.
NEVER_INLINE static bool read_row(VP8LDecoder* dec, bit_source* shared, const uint8_t* last_input) {
  static uint32_t unread[2];  // An image with no cache writes to this one, which spares a branch for each pixel.
  VP8LMetadata* const metadata = &dec->hdr;
  const VP8LColorCache cache = metadata->color_cache_size ? metadata->color_cache : (VP8LColorCache){unread, 31, 1};
  const int y = dec->last_pixel / dec->width;
  uint32_t *const row = dec->pixels + y * dec->width, *out = dec->pixels + dec->last_pixel;
  while (out < row + dec->width && shared->next <= last_input) {
    const int x = (int)(out - row), last = (int)(x | (metadata->huffman_mask & 0xffff));
    const HTreeGroup* const codes = GetHtreeGroupForPos(metadata, x, y);
    bit_source source = *shared;
    uint32_t symbol;
    out = read_span(&source, last_input, codes, cache, out, row + (last < dec->width ? last + 1 : dec->width), &symbol);
    *shared = source;
    if (symbol && !(out = copy(dec, shared, codes, symbol, out))) return false;
  }
  dec->last_pixel = (int)(out - dec->pixels);
  return true;
}

static bool read_ahead(VP8LDecoder* dec) {
  VP8LBitReader* const reader = &dec->br;
  if (reader->len - reader->pos < kInputMargin) return true;
  const uint8_t* const last_input = reader->buf + reader->len - kInputMargin;
  bit_source source = {.next = reader->buf + reader->pos - sizeof reader->val + reader->bit_pos / 8};
  refill_bits(&source);
  drop_bits(&source, (uint32_t)reader->bit_pos % 8);

  while (dec->last_pixel < dec->width * dec->height && source.next <= last_input) {
    if (!read_row(dec, &source, last_input)) return false;
    for (int done; (done = dec->last_row + NUM_ARGB_CACHE_ROWS) < dec->height && done * dec->width <= dec->last_pixel;) {
      ProcessRows(dec, done);
    }
  }

  const uint8_t* const unfinished = source.next - (source.count + 7) / 8;
  memcpy(&reader->val, unfinished, sizeof reader->val);
  reader->pos = (size_t)(unfinished - reader->buf) + sizeof reader->val;
  reader->bit_pos = (int)(-source.count % 8);
  return true;
}

// Only for what WebPDecode asks with no options: a whole image, in one call, as RGB.
int VP8LDecodeImage(VP8LDecoder* const dec) {
  const WebPDecParams* const parameters = dec->io->opaque;
  dec->output = parameters->output;
  dec->state = READ_DATA;
  if (!WebPIoInitFromOptions(NULL, dec->io, MODE_BGRA) || !AllocateInternalBuffers32b(dec, dec->io->width)) __builtin_trap();
  return read_ahead(dec) ? resume_image(dec) : VP8LSetError(dec, VP8_STATUS_BITSTREAM_ERROR);
}
