#include "components/image/bmp/png/matches.h"

#include "components/kernels/simd128.h"

ALWAYS_INLINE uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

ALWAYS_INLINE uint64_t load64(const uint8_t* at) {
  uint64_t value;
  __builtin_memcpy(&value, at, sizeof value);
  return value;
}

// Returns a bit for each of 16 bytes that differs.
ALWAYS_INLINE uint32_t differences(const uint8_t* at, uint32_t distance) {
  return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), wasm_v128_load(at - distance))) ^ 0xffff;
}

ALWAYS_INLINE uint32_t match_length(const uint8_t* at, uint32_t distance, uint32_t most) {
  uint32_t length = 0, others;
  while (!(others = differences(at + length, distance)) && length + 16 < most) length += 16;
  return least(length + (uint32_t)__builtin_ctz(others | 0x10000), most);
}

ALWAYS_INLINE uint32_t length_backwards(const uint8_t* at, uint32_t distance, uint32_t most) {
  uint32_t length = 0, others;
  while (!(others = differences(at - length - 16, distance)) && length + 16 < most) length += 16;
  return least(length + (uint32_t)__builtin_clz(others << 16 | 0x8000), most);
}

ALWAYS_INLINE void add_match(match_finder* f, uint32_t start, uint32_t length, uint32_t distance) {
  f->matches[f->count++] = (deflate_match){start, (uint16_t)length, (uint16_t)distance};
  f->saved += length - 1;
}

NEVER_INLINE static void find_zeros(match_finder* f, uint32_t at, uint32_t end) {
  const uint8_t* const data = f->data;
  uint32_t covered = f->covered;
  if (at < covered) at = covered;
  while (at < end) {
    if (wasm_v128_any_true(wasm_v128_load(data + at)) || at + 16 > f->size) {
      at += 16;
      continue;
    }
    while (at > covered && !data[at - 1]) --at;
    // The first zero is a literal.
    at += !at || data[at - 1];
    const uint32_t length = match_length(data + at, 1, least(f->size - at, kLongestMatch));
    add_match(f, at, length, 1);
    covered = at += length;
  }
  f->covered = covered;
}

// Each hash takes the first bytes of a word, since its multiplier is shifted to drop the rest.
typedef struct {
  uint64_t few, more;
} hashes;

ALWAYS_INLINE hashes hashes_for(match_rules rules) {
  const uint64_t multiplier = 0x9e3779b97f4a7c15;
  const uint32_t few = rules.shortest > rules.step ? rules.shortest : rules.step;
  return (hashes){multiplier << (64 - 8 * few), multiplier << (64 - 8 * least(few + rules.step, 8))};
}

// How far back the last places with the same hashes are.
typedef struct {
  uint32_t few, more;
} distances;

ALWAYS_INLINE distances remember(match_finder* f, hashes h, uint64_t bytes, uint32_t at) {
  uint32_t *const few = &f->latest.by_few_bytes[bytes * h.few >> (64 - kHashBits)], *const more = &f->latest.by_more_bytes[bytes * h.more >> (64 - kHashBits)];
  const distances last = {at - *few, at - *more};
  *few = *more = at;
  f->to_earlier[at % kDeflateWindow] = (uint16_t)least(last.more, UINT16_MAX);
  return last;
}

// Pixels are whole in this many bytes, at any step.
enum { kGroup = 24 };

// Remembers the pixels that start from `at` to before `end`, but for those within runs. `starts` has a bit for each pixel of a group.
ALWAYS_INLINE void remember_edges(match_finder* f, hashes h, uint32_t starts, uint32_t step, uint32_t at, uint32_t end) {
  const uint8_t* const data = f->data;
  for (; at < end; at += kGroup) {
    uint32_t edges = differences(data + at + 16, step) << 16 | differences(data + at, step);
    if (!edges) continue;
    edges |= edges >> 1, edges |= edges >> 2, edges |= edges >> 4;
    for (edges &= starts & ((1u << least(end - at, kGroup)) - 1); edges; edges &= edges - 1) {
      const uint32_t place = at + (uint32_t)__builtin_ctz(edges);
      remember(f, h, load64(data + place), place);
    }
  }
}

typedef struct {
  uint32_t length, distance;
  int32_t worth;
} candidate;

// A byte more is worth a distance that takes this many bits more.
enum { kBitsPerByte = 5 };

ALWAYS_INLINE void consider(candidate* best, const uint8_t* at, uint32_t distance, uint32_t most) {
  const uint32_t length = match_length(at, distance, most);
  if (length < kShortestMatch) return;
  // One that also fits the bytes before it may replace the last match.
  const int32_t worth = (int32_t)(kBitsPerByte * length + length_backwards(at, distance, 16)) + __builtin_clz(distance);
  if (worth > best->worth) *best = (candidate){length, distance, worth};
}

// Grows a match back over literals, and over earlier matches of which too little is then left. Returns whether it is taken.
ALWAYS_INLINE bool take(match_finder* f, uint32_t start, candidate match) {
  const uint32_t end = start + match.length, room = least(least(kLongestMatch - match.length, start - match.distance), start - f->block_start);
  start -= length_backwards(f->data + start, match.distance, room);
  while (f->count && start < f->matches[f->count - 1].start + kShortestMatch) f->saved -= f->matches[--f->count].length - 1u;
  const uint32_t covered = f->count ? f->matches[f->count - 1].start + f->matches[f->count - 1].length : 0;
  if (start < covered) start = covered;
  if (end - start < f->rules.shortest) return false;
  add_match(f, start, end - start, match.distance);
  return true;
}

NEVER_INLINE static void find_repeats(match_finder* f, uint32_t at, uint32_t end) {
  const uint8_t* const data = f->data;
  const match_rules rules = f->rules;
  const hashes h = hashes_for(rules);
  const uint32_t step = rules.step, starts = ((1u << kGroup) - 1) / ((1u << step) - 1), per_step = 65535 / step + 1;
  uint32_t covered = f->covered;
  for (;; at += step) {
    if (at + step <= covered) {
      const uint32_t next = at + ((least(covered, end) - at) * per_step >> 16) * step;
      const bool is_run = f->count && f->matches[f->count - 1].distance == step && next - at > kGroup;
      remember_edges(f, h, starts, step, is_run ? next - kGroup / 2 : at, next);
      at = next;
    }
    if (at >= end) break;

    // The last match may have ended within this pixel.
    const uint32_t start = at > covered ? at : covered, most = least(f->size - start, kLongestMatch), reach = least(start, kDeflateWindow);
    const uint8_t* const here = data + start;
    candidate best = {0};
    if (step <= reach && here[0] == *(here - step)) consider(&best, here, step, most);
    if (best.length < most && rules.stride <= reach && here[0] == *(here - rules.stride)) consider(&best, here, rules.stride, most);
    const uint64_t bytes = load64(data + at);
    if (bytes != load64(data + at - step)) {
      const distances last = remember(f, h, bytes, at);
      if (last.few - 1 < reach && best.length < 8) consider(&best, here, last.few, most);
      for (uint32_t distance = last.more, tries = rules.depth; distance - 1 < reach && tries && best.length < most; --tries) {
        const uint8_t* const last_byte = here + best.length - !!best.length;
        if (*last_byte == *(last_byte - distance)) consider(&best, here, distance, most);
        distance += f->to_earlier[(at - distance) % kDeflateWindow];
      }
    }
    if (best.length && take(f, start, best)) {
      covered = start + best.length;
      continue;
    }

    // In a smooth area, one channel changes and the others go on.
    for (uint32_t next = start + 1; next < at + step && next + kShortestMatch <= f->size && step <= reach; ++next) {
      if ((load64(data + next) ^ load64(data + next - step)) & 0xffffff) continue;
      best = (candidate){.length = match_length(data + next, step, least(f->size - next, kLongestMatch)), .distance = step};
      if (take(f, next, best)) covered = next + best.length;
      break;
    }
  }
  f->covered = covered;
}

void find_matches(match_finder* f, uint32_t at, uint32_t end) { (f->rules.depth ? find_repeats : find_zeros)(f, at, end); }

ALWAYS_INLINE uint32_t shifted(uint32_t place, uint32_t shift) { return place - least(place, shift); }

void shift_places(match_finder* f, uint32_t shift) {
  for (uint32_t i = 0; f->rules.depth && i < 1 << kHashBits; ++i) {
    f->latest.by_few_bytes[i] = shifted(f->latest.by_few_bytes[i], shift);
    f->latest.by_more_bytes[i] = shifted(f->latest.by_more_bytes[i], shift);
  }
  f->size -= shift;
  f->block_start -= shift;
  f->covered -= shift;
}
