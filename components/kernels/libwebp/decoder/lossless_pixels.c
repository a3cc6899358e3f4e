// Reads the pixels of a lossless stream, whose headers and codes upstream has read.
//
// Upstream keeps its bit reader in memory, and tests for the end of the input, the row and the tile at each symbol. This keeps
// the reader in registers, and runs to the end of a tile's row at a time. It holds only the rows that a copy can reach.

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "src/dec/vp8l_dec.c"
#pragma GCC diagnostic pop

#include "components/kernels/libwebp/decoder/lossless.h"
#include "components/kernels/libwebp/decoder/lossless_transforms.h"
#include "components/kernels/low_bits_first.h"
#include "components/kernels/simd128.h"

enum {
  kPixelBytes = 8,    // The most that a pixel or a copy takes.
  kInputMargin = 32,  // For a refill's reach, and the hand-over's.
  kWindow = 1 << 20,  // A copy reaches back 120 pixels less than this, which leaves room to write past its end.
  kFirstCacheSymbol = NUM_LITERAL_CODES + NUM_LENGTH_CODES,
};

struct lossless_state {
  VP8LDecoder* decoder;
  VP8Io io;
  inverse_transforms transforms;

  bit_source source;
  const uint8_t* last_input;  // NULL once upstream's reader has taken over, for the last few bytes.
  bool may_end_short;         // Upstream lets the last symbol of some alpha planes pass the stream's end.

  VP8LColorCache cache;
  uint32_t unread_cache[2];  // A stream with no cache writes to this one, which spares a branch for each pixel.

  uint32_t *ring, *row, ring_size;
  int y;
  uint32_t distance, left_to_copy;
};
typedef struct lossless_state state;

static inline uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static inline uint32_t entry_of(const HuffmanCode* table, uint32_t index) {
  _Static_assert(sizeof *table == 4 && offsetof(HuffmanCode, value) == 2, "one load gives both fields");
  uint32_t entry;
  memcpy(&entry, table + index, sizeof entry);
  return entry;
}

ALWAYS_INLINE uint32_t take_symbol(bit_source* source, const HuffmanCode* table) {
  const uint32_t index = peek_bits(source, HUFFMAN_TABLE_BITS);
  uint32_t entry = entry_of(table, index);
  if (__builtin_expect((uint8_t)entry > HUFFMAN_TABLE_BITS, 0)) {
    drop_bits(source, HUFFMAN_TABLE_BITS);
    entry = entry_of(table, index + (entry >> 16) + peek_bits(source, (uint8_t)entry - HUFFMAN_TABLE_BITS));
  }
  drop_bits(source, (uint8_t)entry);
  return entry >> 16;
}

// A length or a distance is its two highest bits and their place, and then the other bits.
ALWAYS_INLINE int take_number(bit_source* source, uint32_t symbol) {
  const uint32_t low_bits = symbol < 4 ? 0 : symbol / 2 - 1;
  return 1 + (int)((symbol < 4 ? symbol : 2 + symbol % 2) << low_bits | take_bits(source, low_bits));
}

ALWAYS_INLINE uint32_t pixels_left(const state* s, const uint32_t* out) {
  return (uint32_t)((s->decoder->height - s->y) * s->decoder->width - (int)(out - s->row));
}

// Returns false if the copy lies outside the image.
ALWAYS_INLINE bool begin_copy(state* s, const uint32_t* out, int length, int distance_code) {
  const int width = s->decoder->width, distance = PlaneCodeToDistance(width, distance_code);
  s->distance = (uint32_t)distance;
  s->left_to_copy = (uint32_t)length;
  return distance <= s->y * width + (int)(out - s->row) && s->left_to_copy <= pixels_left(s, out);
}

// Long copies are mostly of flat areas, whose colour is in the cache already.
ALWAYS_INLINE void remember(VP8LColorCache cache, const uint32_t* pixels, const uint32_t* end) {
  for (; end - pixels > 4; pixels += 4) {
    if (!wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(pixels), wasm_v128_load(pixels + 1)))) continue;
    UNROLLED for (int i = 0; i < 4; ++i) VP8LColorCacheInsert(&cache, pixels[i]);
  }
  for (; pixels < end; ++pixels) VP8LColorCacheInsert(&cache, *pixels);
}

ALWAYS_INLINE void fill(uint32_t* out, uint32_t count, uint32_t pixel) {
  const v128_t four = wasm_u32x4_splat(pixel);
  ROLLED for (const uint32_t* const end = out + count; out < end; out += 8) wasm_v128_store(out + 4, four), wasm_v128_store(out, four);
}

// Copies as far as the end of the row or of the ring, and returns where it stopped. An engine's memory.copy would be a call.
ALWAYS_INLINE uint32_t* go_on_copying(state* s, uint32_t* out, const uint32_t* row_end) {
  const uint32_t at = (uint32_t)(out - s->ring), distance = s->distance;
  uint32_t count = least(s->left_to_copy, (uint32_t)(row_end - out));
  if (distance > at) count = least(count, distance - at);
  const uint32_t* from = s->ring + (at - distance + (distance > at ? s->ring_size : 0));
  uint32_t* const end = out + count;
  s->left_to_copy -= count;
  if (distance == 1) return fill(out, count, *from), end;
  if (distance < 4) {
    ROLLED for (uint32_t* to = out; to < end;) *to++ = *from++;
  } else {
    ROLLED for (uint32_t* to = out; to < end; to += 8, from += 8) {
      wasm_v128_store(to, wasm_v128_load(from));
      wasm_v128_store(to + 4, wasm_v128_load(from + 4));
    }
  }
  // A copy that overlaps itself repeats, and its last round leaves in the cache what all would.
  if (s->cache.colors != s->unread_cache) remember(s->cache, end - least(count, distance), end);
  return end;
}

// Decodes with one set of codes, up to `end` or as far as a copy, which it begins. Returns NULL if that is bad.
ALWAYS_INLINE uint32_t* read_span(state* s, const HTreeGroup* codes, uint32_t* out, const uint32_t* end) {
  const HuffmanCode *const greens = codes->htrees[GREEN], *const reds = codes->htrees[RED], *const blues = codes->htrees[BLUE];
  const HuffmanCode* const alphas = codes->htrees[ALPHA];
  const bool only_green = codes->is_trivial_literal, has_alpha = alphas->bits != 0;
  const uint32_t fixed = only_green ? codes->literal_arb : has_alpha ? 0 : (uint32_t)alphas->value << 24;
  const VP8LColorCache cache = s->cache;
  bit_source source = s->source;
  do {
    refill_bits(&source);
    const uint32_t green = take_symbol(&source, greens);
    uint32_t pixel = fixed | green << 8;
    if (green < NUM_LITERAL_CODES) {
      if (!only_green) {
        pixel |= take_symbol(&source, reds) << 16;
        pixel |= take_symbol(&source, blues);
        if (has_alpha) {
          refill_bits(&source);
          pixel |= take_symbol(&source, alphas) << 24;
        }
      }
    } else if (green >= kFirstCacheSymbol) {
      pixel = cache.colors[green - kFirstCacheSymbol];
    } else {
      const int length = take_number(&source, green - NUM_LITERAL_CODES);
      refill_bits(&source);
      if (!begin_copy(s, out, length, take_number(&source, take_symbol(&source, codes->htrees[DIST])))) out = NULL;
      break;
    }
    *out++ = pixel;
    VP8LColorCacheInsert(&cache, pixel);
  } while (out < end);
  s->source = source;
  return out;
}

COLD static void hand_over(state* s) {
  VP8LBitReader* const reader = &s->decoder->br;
  if (!s->last_input) return;
  const uint8_t* const unfinished = s->source.next - (s->source.count + 7) / 8;
  memcpy(&reader->val, unfinished, sizeof reader->val);
  reader->pos = (size_t)(unfinished - reader->buf) + sizeof reader->val;
  reader->bit_pos = (int)(-s->source.count % 8);
  s->last_input = NULL;
}

// As read_span for one symbol, by upstream's reader, which has its own ways at the end of the input.
COLD static uint32_t* read_near_end(state* s, const HTreeGroup* codes, uint32_t* out) {
  VP8LBitReader* const reader = &s->decoder->br;
  hand_over(s);
  VP8LFillBitWindow(reader);
  const int green = ReadSymbol(codes->htrees[GREEN], reader);
  if (green >= NUM_LITERAL_CODES && green < kFirstCacheSymbol) {
    const int length = GetCopyLength(green - NUM_LITERAL_CODES, reader), symbol = ReadSymbol(codes->htrees[DIST], reader);
    VP8LFillBitWindow(reader);
    if (!begin_copy(s, out, length, GetCopyDistance(symbol, reader))) return NULL;
  } else {
    uint32_t pixel = green < NUM_LITERAL_CODES ? (uint32_t)green << 8 : s->cache.colors[green - kFirstCacheSymbol];
    for (int channel = RED; channel <= ALPHA && green < NUM_LITERAL_CODES; ++channel) {
      VP8LFillBitWindow(reader);
      pixel |= (uint32_t)ReadSymbol(codes->htrees[channel], reader) << (channel == RED ? 16 : channel == BLUE ? 0 : 24);
    }
    VP8LColorCacheInsert(&s->cache, *out++ = pixel);
  }
  return !VP8LIsEndOfStream(reader) || (s->may_end_short && s->left_to_copy == pixels_left(s, out)) ? out : NULL;
}

// Decodes until the row ends, or until the input nearly does. Returns NULL for a bad copy.
NEVER_INLINE static uint32_t* read_spans(state* s, uint32_t* out) {
  VP8LMetadata* const metadata = &s->decoder->hdr;
  const uint32_t* const row_end = s->row + s->decoder->width;
  while (out && out < row_end) {
    if (s->left_to_copy) {
      out = go_on_copying(s, out, row_end);
      continue;
    }
    const int x = (int)(out - s->row);
    const HTreeGroup* const codes = GetHtreeGroupForPos(metadata, x, s->y);
    const uint32_t count = least((uint32_t)(~x & metadata->huffman_mask & 0xffff) + 1, (uint32_t)(row_end - out));
    if (codes->is_trivial_code) {
      fill(out, count, codes->literal_arb);
      VP8LColorCacheInsert(&s->cache, codes->literal_arb);
      out += count;
    } else if (s->last_input && s->source.next < s->last_input) {
      out = read_span(s, codes, out, out + least(count, (uint32_t)(s->last_input - s->source.next) / kPixelBytes));
    } else {
      break;
    }
  }
  return out;
}

bool lossless_read_row(lossless_reader* reader, uint8_t* row) {
  state* const s = reader->state;
  uint32_t *out = s->row, *const end = out + s->decoder->width;
  while ((out = read_spans(s, out)) != end) {
    if (!out || !(out = read_near_end(s, GetHtreeGroupForPos(&s->decoder->hdr, (int)(out - s->row), s->y), out))) return hand_over(s), false;
  }
  undo_transforms(&s->transforms, s->y++, s->row, row);
  s->row = end == s->ring + s->ring_size ? s->ring : end;
  return true;
}

static bool read_headers(lossless_reader* reader, state* s) {
  VP8LDecoder* const dec = s->decoder;
  s->io = (VP8Io){.data = reader->data, .data_size = reader->size, .width = (int)reader->alpha_width, .height = (int)reader->alpha_height};
  if (!reader->alpha_width) return VP8LDecodeHeader(dec, &s->io);
  VP8LInitBitReader(&dec->br, reader->data, reader->size);
  if (!DecodeImageStream(s->io.width, s->io.height, true, dec, NULL)) return false;
  s->may_end_short = dec->next_transform == 1 && dec->transforms[0].type == COLOR_INDEXING_TRANSFORM && Is8bOptimizable(&dec->hdr);
  return true;
}

bool lossless_open(lossless_reader* reader) {
  state* const s = reader->state = wasm_guard_calloc(1, sizeof *s);
  const VP8LDecoder* const dec = reader->decoder = s->decoder = VP8LNew();
  if (!read_headers(reader, s)) return false;

  const uint32_t width = (uint32_t)dec->width;
  s->ring_size = width * least((uint32_t)dec->height, kWindow / width + 1);
  s->row = s->ring = wasm_guard_malloc((s->ring_size + kRowSlack) * sizeof *s->ring);
  s->cache = dec->hdr.color_cache_size ? dec->hdr.color_cache : (VP8LColorCache){s->unread_cache, 31, 1};
  s->transforms = prepare_transforms(dec, s->io.width, reader->alpha_width ? kGreenOnly : reader->red_first ? kRedFirst : kBlueFirst);

  const VP8LBitReader* const bits = &dec->br;
  if (bits->len - bits->pos < kInputMargin) return true;
  s->last_input = bits->buf + bits->len - kInputMargin;
  s->source.next = bits->buf + bits->pos - sizeof bits->val + bits->bit_pos / 8;
  refill_bits(&s->source);
  drop_bits(&s->source, (uint32_t)bits->bit_pos % 8);
  return true;
}
