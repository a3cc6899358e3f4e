// CRC-32 without carry-less multiplication.
//
// Its polynomial divides x^300 + x^155 + x^117 + x^89 + 1, and so also each power of that, in which the exponents count bytes.
// A byte can therefore be cleared by adding it to four later ones. That takes only XORs of vectors, and leaves a short rest for tables.

#include <string.h>

#include "components/kernels/simd128.h"
#include "zlib.h"

enum { kScale = 2, kSpan = 300 * kScale, kPiece = 16, kStretch = 4096 };

// How many bytes on each is added.
static const uint32_t kLags[] = {kSpan, kSpan - 89 * kScale, kSpan - 117 * kScale, kSpan - 155 * kScale};

// The remainder of each byte, when so many zero bytes follow it.
static uint32_t remainders[8][256];

COLD SMALL static void fill_remainders(void) {
  for (uint32_t byte = 0; byte < 256; ++byte) {
    uint32_t remainder = byte;
    for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ (0xedb88320 & -(remainder & 1));
    remainders[0][byte] = remainder;
  }
  for (uint32_t zeros = 1; zeros < 8; ++zeros) {
    for (uint32_t byte = 0; byte < 256; ++byte) remainders[zeros][byte] = remainders[zeros - 1][byte] >> 8 ^ remainders[0][remainders[zeros - 1][byte] & 255];
  }
}

NEVER_INLINE static uint32_t divide(uint32_t remainder, const uint8_t* data, uint32_t size) {
  ROLLED for (; size >= 8; size -= 8, data += 8) {
    uint64_t word;
    memcpy(&word, data, sizeof word);
    const uint32_t front = (uint32_t)word ^ remainder, back = (uint32_t)(word >> 32);
    remainder = 0;
    UNROLLED for (int i = 0; i < 4; ++i) remainder ^= remainders[3 - i][back >> 8 * i & 255];
    UNROLLED for (int i = 0; i < 4; ++i) remainder ^= remainders[7 - i][front >> 8 * i & 255];
  }
  ROLLED for (; size; --size, ++data) remainder = remainder >> 8 ^ remainders[0][(remainder ^ *data) & 255];
  return remainder;
}

// Writes the data with what the cleared bytes add to it. `cleared` is the span before the data's first byte.
NEVER_INLINE static void add_cleared(const uint8_t* cleared, const uint8_t* data, uint32_t size, uint8_t* out) {
  ROLLED for (const uint8_t* const end = data + size; data < end; cleared += kPiece, data += kPiece, out += kPiece) {
    const uint8_t* const from = WITHOUT_ORIGIN(cleared);
    v128_t sum = wasm_v128_load(data);
    UNROLLED for (int i = 3; i >= 0; --i) sum = wasm_v128_xor(sum, wasm_v128_load(from + kSpan - kLags[i]));
    wasm_v128_store(out, sum);
  }
}

NEVER_INLINE uLong __wrap_crc32(uLong crc, const Bytef* data, uInt size) {
  enum { kRest = (kSpan + kPiece - 1) / kPiece * kPiece };
  if (!data) return 0;
  if (!remainders[0][1]) fill_remainders();
  uint32_t remainder = ~(uint32_t)crc;
  if (size >= 2 * kRest) {
    _Alignas(kPiece) uint8_t buffer[kRest + kStretch];
    uint8_t *const fresh = buffer + kRest, *const cleared = fresh - kSpan;
    // The remainder so far is added to the first bytes, by way of the longest lag.
    memset(buffer, 0, kRest);
    memcpy(cleared, &remainder, sizeof remainder);
    while (size >= kRest + kPiece) {
      const uint32_t count = size - kRest < kStretch ? (size - kRest) / kPiece * kPiece : kStretch;
      add_cleared(cleared, data, count, fresh);
      memmove(buffer, buffer + count, kRest);
      data += count;
      size -= count;
    }
    memset(fresh, 0, kRest);
    add_cleared(cleared, data, kRest, fresh + kRest);
    remainder = divide(0, fresh + kRest, kRest);
    data += kRest;
    size -= kRest;
  }
  return ~divide(remainder, data, size);
}
