// Finds each pixel's longest earlier match, with the results of VP8LHashChainFill.
//
// Upstream links the positions that share a hash, and waits for two cache misses at each link. Here they
// are sorted by hash, so a search reads one short array. Beside each is a tag, made of a few bits of
// the pixels that follow it, by which 16 at a time are ruled out with no look at the image.

#include <stdbool.h>
#include <string.h>

#include "components/kernels/libwebp/lossless/lanes.h"
#include "src/enc/backward_references_enc.h"
#include "src/enc/vp8i_enc.h"
#include "src/utils/utils.h"

enum {
  kChunk = 1 << 20,  // Positions are sorted this many at a time, with the window before them.
  kWidestWindow = (1 << WINDOW_SIZE_BITS) - 120,
  kLongEnough = 256,
  kUnlisted = HASH_SIZE,  // The hash of a position that is no candidate and has none.
  kGroup = 16,
  kLookAhead = 4,
  kTagBits = 5,
  kTagPixels = 6,
  kCountBits = 7,  // A place is an index in the sorted arrays, and how many before it have the same hash.
  kMostCounted = (1 << kCountBits) - 1,
};

typedef struct {
  const uint32_t* pixels;
  uint32_t size, width, window, tries;
  bool tries_neighbours;
  uint32_t* words;  // For each position its hash, then its place, and last its match.
  uint32_t *places, *positions, *tags;
} search;

typedef struct {
  uint32_t length, distance;
} match;

static inline uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

// Within a run of one colour, the hash is of that colour and of how far it goes on.
static void hash_positions(const search* s) {
  uint32_t repeats = 0;
  for (uint32_t at = s->size - 1; at--;) {
    const uint32_t pixel = s->pixels[at], next = s->pixels[at + 1];
    repeats = pixel == next ? repeats + 1 : 0;
    const uint32_t hash = (pixel * 0x5bd1e996u + (repeats > 1 ? repeats - 1 : next) * 0xc6a4a793u) >> (32 - HASH_BITS);
    s->words[at] = repeats > MAX_LENGTH + 1 ? kUnlisted : hash;
  }
}

static inline uint32_t next_tag(uint32_t tag, const uint32_t* pixels, uint32_t size, uint32_t at) {
  const uint32_t bits = pixels[least(at, size - 1)] * 0x9e3779b1u >> (32 - kTagBits);
  return tag >> kTagBits | bits << kTagBits * (kTagPixels - 1);
}

// Sorts the positions from `start` to `end`, and the window before them.
NEVER_INLINE static void sort_by_hash(const search* s, uint32_t start, uint32_t end) {
  const search c = *s;
  const uint32_t first = start - least(start, c.window);
  memset(c.places, 0, sizeof *c.places * (kUnlisted + 1));
  for (uint32_t at = first; at < end; ++at) ++c.places[c.words[at]];
  for (uint32_t hash = 0, index = kGroup; hash <= kUnlisted; ++hash) {
    const uint32_t count = c.places[hash];
    c.places[hash] = index << kCountBits;
    index += count;
  }

  uint32_t tag = 0;
  for (uint32_t i = 0; i < kTagPixels - 1; ++i) tag = next_tag(tag, c.pixels, c.size, first + i);
  for (uint32_t at = first; at < end; ++at) {
    const uint32_t hash = c.words[at], place = c.places[hash];
    c.places[hash] = place + (1 << kCountBits) + ((place & kMostCounted) != kMostCounted && hash != kUnlisted);
    c.positions[place >> kCountBits] = at;
    c.tags[place >> kCountBits] = tag = next_tag(tag, c.pixels, c.size, at + kTagPixels - 1);
    if (at >= start) c.words[at] = place;
  }
}

// Takes a match if it is longer than the best.
ALWAYS_INLINE bool try_match(match* best, const uint32_t* here, uint32_t distance, uint32_t longest) {
  const uint32_t* const there = here - distance;
  if (there[best->length] != here[best->length]) return false;
  uint32_t length = 0, differ = 0;
  for (; !differ && length + 4 <= longest; length += 4) {
    differ = wasm_i32x4_bitmask(wasm_i32x4_ne(wasm_v128_load(here + length), wasm_v128_load(there + length)));
  }
  if (differ) length -= 4 - (uint32_t)__builtin_ctz(differ);
  while (!differ && length < longest && here[length] == there[length]) ++length;
  if (length <= best->length) return false;
  *best = (match){length, distance};
  return true;
}

static inline v128_t agree(const uint32_t* tags, v128_t tag, v128_t mask) {
  return wasm_i32x4_eq(wasm_v128_and(wasm_v128_load(tags), mask), tag);
}

// Returns a bit for each of a group's tags that allows a match longer than `length`.
static inline uint32_t promising(const uint32_t* group, uint32_t tag, uint32_t length) {
  const uint32_t bits = (1u << kTagBits * least(length + 1, kTagPixels)) - 1;
  const v128_t mask = wasm_u32x4_splat(bits), wanted = wasm_u32x4_splat(tag & bits);
  return lane_bits(agree(group, wanted, mask), agree(group + 4, wanted, mask),
                   agree(group + 8, wanted, mask), agree(group + 12, wanted, mask));
}

ALWAYS_INLINE match find_match(const search* s, uint32_t at) {
  const uint32_t* const here = s->pixels + at;
  const uint32_t longest = least(s->size - 1 - at, MAX_LENGTH), place = s->words[at];
  match best = {0, 0};
  uint32_t tries = s->tries;
  if (s->tries_neighbours) {
    if (at >= s->width) try_match(&best, here, s->width, longest), --tries;
    try_match(&best, here, 1, longest), --tries;
    if (best.length == MAX_LENGTH) return best;
  }

  // The nearest comes first, which is the highest bit of the last group.
  uint32_t group = place >> kCountBits;
  const uint32_t tag = s->tags[group], first = group - least(tries, place & kMostCounted);
  while (group > first) {
    uint32_t untried = 0xffff0000u >> least(group - first, kGroup) & 0xffff;
    group -= kGroup;
    for (uint32_t left = untried & promising(s->tags + group, tag, best.length); left; left &= untried) {
      const uint32_t index = 31 - (uint32_t)__builtin_clz(left), distance = at - s->positions[group + index];
      untried &= (1u << index) - 1;
      if (distance > s->window) return best;
      if (!try_match(&best, here, distance, longest)) continue;
      if (best.length >= least(longest, kLongEnough)) return best;
      left &= promising(s->tags + group, tag, best.length);
    }
  }
  return best;
}

// Writes the match of a position, and of those before it that it also covers. Returns the last position that has none.
NEVER_INLINE static uint32_t match_down_to(const search* shared, uint32_t at, uint32_t start) {
  const search s = *shared;
  while (at >= start) {
    // WebAssembly has no prefetch, but nothing waits for these loads.
    const uint32_t soon = s.words[at - least(at - start, kLookAhead)] >> kCountBits;
    (void)*(volatile uint32_t*)(s.tags + soon), (void)*(volatile uint32_t*)(s.positions + soon - 1);
    match m = find_match(&s, at);
    for (uint32_t last_grown = at;;) {
      s.words[at--] = m.distance << MAX_LENGTH_BITS | m.length;
      if (!m.distance || at < m.distance || s.pixels[at] != s.pixels[at - m.distance]) break;
      if (m.length < MAX_LENGTH) {
        ++m.length;
        last_grown = at;
      } else if (m.distance != 1 && at + MAX_LENGTH < last_grown) {
        break;  // A nearer match may be as long by now.
      }
    }
  }
  return at;
}

// It reports no progress.
int __wrap_VP8LHashChainFill(VP8LHashChain* chain, int quality, const uint32_t* pixels, int width, int height, int low_effort,
                             const WebPPicture* picture, int percent_range, int* percent) {
  enum { kBatch = 4096 };  // V8 optimizes a function between its calls.
  *percent += percent_range;
  search s = {
      .pixels = pixels,
      .size = (uint32_t)(width * height),
      .width = (uint32_t)width,
      .window = least(quality > 75 ? kWidestWindow : (uint32_t)width << (quality > 50 ? 8 : quality > 25 ? 6 : 4), kWidestWindow),
      .tries = (uint32_t)(7 + quality * quality / 128),  // Upstream counts down from one more, before each try.
      .tries_neighbours = !low_effort,
      .words = chain->offset_length,
  };
  if (s.size > 2) {
    const uint32_t sorted = kGroup + least(s.size, kChunk + s.window);
    s.places = WebPSafeMalloc(kUnlisted + 1 + 2 * sorted, sizeof *s.places);
    if (!s.places) return WebPEncodingSetError(picture, VP8_ENC_ERROR_OUT_OF_MEMORY);
    s.positions = s.places + kUnlisted + 1;
    s.tags = s.positions + sorted;
    hash_positions(&s);
    for (uint32_t at = s.size - 2; at;) {
      const uint32_t start = at + 1 - least(at, kChunk);
      sort_by_hash(&s, start, at + 1);
      while (at >= start) at = match_down_to(&s, at, at - least(at - start, kBatch));
    }
    WebPSafeFree(s.places);
  }
  s.words[0] = s.words[s.size - 1] = 0;
  return 1;
}
