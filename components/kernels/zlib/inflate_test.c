// Compares the inflater with zlib's inflate, on seeded streams with fixed and random codes, whole, cut and damaged.

#include <stdbool.h>
#include <string.h>

#include "components/kernels/seeded.h"
#include "components/kernels/zlib/inflater.h"
#include "wasm_rules/libs/guard/guard.h"
#include "zlib.h"

enum { kSize = 100000, kWindow = 32768, kEndOfBlock = 256, kFirstLength = 257, kSymbols = 286, kDistances = 30 };

static uint8_t stream[8 * kSize], wanted[16 * kSize];
static uint32_t bit_count;

typedef struct {
  uint8_t lengths[kSymbols + 2];
  uint16_t codes[kSymbols + 2];
} code;

static code symbols, distances;

static void put_number(uint32_t value, uint32_t bits) {
  for (uint32_t i = 0; i < bits; ++i, ++bit_count) stream[bit_count / 8] |= (value >> i & 1) << bit_count % 8;
}

static void put_symbol(const code* c, uint32_t symbol) {
  put_number(__builtin_bitreverse32(c->codes[symbol]) >> (32 - c->lengths[symbol]), c->lengths[symbol]);
}

static void assign_codes(code* c, uint32_t count) {
  for (uint32_t length = 1, next = 0; length <= 15; ++length, next *= 2) {
    for (uint32_t i = 0; i < count; ++i) {
      if (c->lengths[i] == length) c->codes[i] = (uint16_t)next++;
    }
  }
}

// Splits leaves until there is one for each symbol. Splitting the newest again and again gives very short and very long codes.
static void random_code(code* c, uint32_t count, uint32_t longest) {
  const uint32_t skew = random_below(4);
  c->lengths[0] = 0;
  for (uint32_t leaves = 1; leaves < count;) {
    const uint32_t leaf = random_below(4) < skew ? leaves - 1 : random_below(leaves);
    if (c->lengths[leaf] < longest) c->lengths[leaves++] = ++c->lengths[leaf];
  }
  for (uint32_t i = 1; i < count; ++i) {
    const uint32_t other = random_below(i + 1), length = c->lengths[other];
    c->lengths[other] = c->lengths[i];
    c->lengths[i] = (uint8_t)length;
  }
  assign_codes(c, count);
}

// RFC 1951, section 3.2.6.
static void use_fixed_codes(void) {
  for (uint32_t i = 0; i < kSymbols + 2; ++i) symbols.lengths[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : 8;
  memset(distances.lengths, 5, kDistances);
  assign_codes(&symbols, kSymbols + 2);
  assign_codes(&distances, kDistances);
}

static void put_lengths(const code* of_lengths, const uint8_t* lengths, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    const bool repeats = i && i + 3 <= count && memcmp(lengths + i - 1, lengths + i, 3) == 0;
    put_symbol(of_lengths, repeats ? 16 : lengths[i]);
    if (repeats) put_number(0, 2), i += 2;
  }
}

// Leaves one code of one bit, or none.
static void thin_out(code* c, uint32_t count) {
  memset(c, 0, sizeof *c);
  c->lengths[random_below(count)] = (uint8_t)random_below(2);
}

static void put_random_codes(bool are_sparse) {
  static const uint8_t kOrder[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  code of_lengths;
  random_code(&of_lengths, sizeof kOrder, 7);
  random_code(&symbols, kSymbols, 15);
  random_code(&distances, kDistances, 15);
  code stated = of_lengths;
  if (are_sparse) random_below(4) ? thin_out(&distances, kDistances) : thin_out(&stated, sizeof kOrder);
  put_number((kSymbols - kFirstLength) | (kDistances - 1) << 5 | (sizeof kOrder - 4) << 10, 14);
  for (uint32_t i = 0; i < sizeof kOrder; ++i) put_number(stated.lengths[kOrder[i]], 3);
  put_lengths(&of_lengths, symbols.lengths, kSymbols);
  put_lengths(&of_lengths, distances.lengths, kDistances);
}

// Returns the symbol of a length or distance, less its least, of which `exact` bits are in the symbol.
static uint32_t split(uint32_t value, uint32_t exact, uint32_t* extra_bits) {
  *extra_bits = value >> exact ? 32 - (uint32_t)__builtin_clz(value) - exact : 0;
  return (*extra_bits << (exact - 1)) + (value >> *extra_bits);
}

static void put_copy(uint32_t length, uint32_t distance) {
  uint32_t extra_bits = 0;
  put_symbol(&symbols, length == 258 && random_below(2) ? kSymbols - 1 : kFirstLength + split(length - 3, 3, &extra_bits));
  put_number(length - 3, extra_bits);
  put_symbol(&distances, split(distance - 1, 2, &extra_bits));
  put_number(distance - 1, extra_bits);
}

// Half are the literals with the shortest codes, which pair up in the tables.
static uint32_t random_literal(void) {
  uint32_t best = random_below(256);
  for (uint32_t tries = 40 * random_below(2); tries; --tries) {
    const uint32_t other = random_below(256);
    if (symbols.lengths[other] < symbols.lengths[best]) best = other;
  }
  return best;
}

// Returns the size of the output so far. From `fault_at` on, a copy reaches just before its start.
static uint32_t put_block(uint32_t size, uint32_t end, bool is_last, uint32_t fault_at) {
  const uint32_t kind = random_below(5), copy_rate = random_below(8);
  put_number(is_last | (kind < 2 ? kind : 2) << 1, 3);
  if (kind == 0) {
    put_number(0, -bit_count % 8);
    put_number((end - size) | ~(end - size) << 16, 32);
    for (; size < end; ++size) put_number(random_word(), 8);
    return size;
  }
  kind == 1 ? use_fixed_codes() : put_random_codes(false);
  while (size < end) {
    const uint32_t length = 3 + random_below(2u << random_below(8)), farthest = size < kWindow ? size : kWindow;
    if (size >= fault_at && size < kWindow) {
      put_copy(length, size + 1);
      size += length;
    } else if (size && random_below(8) < copy_rate) {
      put_copy(length, random_below(8) ? 1 + (random_below(farthest) >> random_below(14)) : farthest);
      size += length;
    } else {
      put_symbol(&symbols, random_literal());
      ++size;
    }
  }
  put_symbol(&symbols, kEndOfBlock);
  return size;
}

typedef struct {
  uint32_t size;
  inflater_stop stop;
} outcome;

static outcome inflate_by_zlib(uint32_t stream_size) {
  z_stream z = {.next_in = stream, .avail_in = stream_size, .next_out = wanted, .avail_out = sizeof wanted};
  inflateInit(&z);
  const int status = inflate(&z, Z_NO_FLUSH);
  inflateEnd(&z);
  const bool is_faulty = status == Z_DATA_ERROR || status == Z_NEED_DICT;
  return (outcome){sizeof wanted - z.avail_out, {is_faulty ? kStreamIsFaulty : status == Z_STREAM_END ? kStreamEnded : kStreamRanDry, stream_size - z.avail_in}};
}

static void begin_stream(void) {
  memset(stream, 0, bit_count / 8 + 1);
  bit_count = 0;
  put_number(0x9c78, 16);
}

// Returns the stream's size.
static uint32_t write_stream(uint32_t output_size, uint32_t fault_at) {
  begin_stream();
  for (uint32_t size = 0, is_last = false; !is_last;) {
    const uint32_t end = size + random_below(1u << random_below(16)) % (output_size + 1);
    size = put_block(size, end, is_last = end >= output_size, fault_at);
  }
  put_number(0, -bit_count % 8);
  put_number(__builtin_bswap32((uint32_t)adler32_z(1, wanted, inflate_by_zlib(bit_count / 8).size)), 32);
  return bit_count / 8;
}

typedef struct {
  uint32_t at, stream_size, largest;
  bool agrees;
} trial;

static inflater_bytes next_piece(void* context) {
  trial* const t = context;
  const uint32_t size = 1 + random_below(t->largest), left = t->stream_size - t->at;
  const inflater_bytes piece = {stream + t->at, size < left ? size : left};
  t->at += piece.size;
  return piece;
}

static void compare(void* context) {
  trial* const t = context;
  const outcome want = inflate_by_zlib(t->stream_size);
  inflater* const ours = inflater_new(next_piece, t, t->largest);
  uint32_t size = 0;
  for (bool is_short = false; !is_short;) {
    const uint32_t asked = 1 + random_below(t->largest);
    const inflater_bytes got = inflater_take(ours, asked);
    if (size + got.size > want.size || memcmp(got.data, wanted + size, got.size) != 0) return;
    size += got.size;
    is_short = got.size < asked;
  }
  const inflater_stop stop = inflater_stopped(ours);
  t->agrees = size == want.size && stop.reason == want.stop.reason && (stop.reason != kStreamIsFaulty || stop.read == want.stop.read);
}

static bool agrees(uint32_t stream_size) {
  trial t = {.stream_size = stream_size, .largest = 4u << random_below(16)};
  wasm_guard(compare, &t);
  return t.agrees;
}

uint32_t check_inflate(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    const bool is_good = round % 3;
    const uint32_t size = write_stream(kSize, is_good ? UINT32_MAX : random_below(kWindow));
    if (!agrees(size) || (is_good && inflate_by_zlib(size).stop.reason != kStreamEnded) || !agrees(random_below(size))) return round;
  }
  return 0;
}

// Short streams are mostly headers.
uint32_t check_damaged_headers(uint32_t rounds) {
  for (uint32_t round = 1, size = 0; round <= rounds; ++round) {
    if (round % 20 == 1) size = write_stream(1 + random_below(200), random_below(800));
    const uint32_t at = random_below(size) >> random_below(6), change = random_below(2) ? 1u << random_below(8) : random_below(256);
    stream[at] ^= change;
    if (!agrees(size) || !agrees(at + random_below(size - at) / (1 + random_below(40)))) return round;
    stream[at] ^= change;
  }
  return 0;
}

// zlib allows some codes that leave bit strings unused, until one of those comes.
uint32_t check_sparse_codes(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    begin_stream();
    put_number(2 << 1, 3);
    put_random_codes(true);
    for (uint32_t words = random_below(30); words; --words) put_number(random_word(), 32);
    if (!agrees(bit_count / 8)) return round;
  }
  return 0;
}
