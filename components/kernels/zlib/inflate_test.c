// Inflates seeded streams in pieces that are too small for any fast loop, and in large ones.

#include <stdbool.h>
#include <string.h>

#include "components/kernels/seeded.h"
#include "zlib.h"

enum { kSize = 100000, kEndOfBlock = 256, kFirstLength = 257 };

static uint8_t stream[2 * kSize], outputs[2][2 * kSize];
static uint32_t bit_count;

static void put_number(uint32_t value, uint32_t bits) {
  for (uint32_t i = 0; i < bits; ++i, ++bit_count) stream[bit_count / 8] |= (value >> i & 1) << bit_count % 8;
}

static void put_code(uint32_t code, uint32_t bits) { put_number(__builtin_bitreverse32(code) >> (32 - bits), bits); }

// The fixed codes of RFC 1951, section 3.2.6.
static void put_symbol(uint32_t symbol) {
  if (symbol < 144) {
    put_code(48 + symbol, 8);
  } else if (symbol < 256) {
    put_code(256 + symbol, 9);
  } else if (symbol < 280) {
    put_code(symbol - 256, 7);
  } else {
    put_code(symbol - 88, 8);
  }
}

// Returns the symbol of a length or distance, less its least, of which `exact` bits are in the symbol.
static uint32_t split(uint32_t value, uint32_t exact, uint32_t* extra_bits) {
  *extra_bits = value >> exact ? 32 - (uint32_t)__builtin_clz(value) - exact : 0;
  return (*extra_bits << (exact - 1)) + (value >> *extra_bits);
}

static void put_copy(uint32_t length, uint32_t distance) {
  uint32_t extra_bits;
  put_symbol(kFirstLength + split(length - 3, 3, &extra_bits));
  put_number(length - 3, extra_bits);
  put_code(split(distance - 1, 2, &extra_bits), 5);
  put_number(distance - 1, extra_bits);
}

// A bad stream has one copy from just before its start.
static void write_stream(uint32_t window, bool is_bad) {
  memset(stream, 0, sizeof stream);
  bit_count = 0;
  put_number(3, 3);
  const uint32_t fault_at = is_bad ? 1 + random_below(window - 260) : UINT32_MAX;
  for (uint32_t size = 0; size < kSize;) {
    const uint32_t length = 3 + random_below(2u << random_below(8)), farthest = size < window ? size : window;
    if (size >= fault_at && size < window) {
      put_copy(length, size + 1);
      size = window;
    } else if (size && random_below(2)) {
      put_copy(length, random_below(8) ? 1 + (random_below(farthest) >> random_below(14)) : farthest);
      size += length;
    } else {
      put_symbol(random_below(256));
      ++size;
    }
  }
  put_symbol(kEndOfBlock);
}

// Returns the size of the output, or less than 0 for bad data.
static long inflate_in_pieces(uint8_t* out, int window_bits, uint32_t largest) {
  z_stream z = {.next_in = stream, .next_out = out};
  int status = inflateInit2(&z, -window_bits);
  while (status == Z_OK || status == Z_BUF_ERROR) {
    z.avail_in = z.avail_in ? z.avail_in : 1 + random_below(largest);
    z.avail_out = 1 + random_below(largest);
    status = inflate(&z, Z_NO_FLUSH);
  }
  inflateEnd(&z);
  return status == Z_STREAM_END ? (long)z.total_out : -1 - (long)z.total_out;
}

uint32_t check_inflate(uint32_t rounds) {
  for (uint32_t round = 1; round <= rounds; ++round) {
    const int window_bits = 9 + (int)(round % 7);
    const bool is_bad = round % 3 == 0;
    write_stream(1u << window_bits, is_bad);
    const long want = inflate_in_pieces(outputs[0], window_bits, 257);
    const long got = inflate_in_pieces(outputs[1], window_bits, 512u << round % 8);
    const size_t size = (size_t)(want < 0 ? -1 - want : want);
    if (got != want || (want < 0) != is_bad || memcmp(outputs[0], outputs[1], size) != 0) return round;
  }
  return 0;
}
