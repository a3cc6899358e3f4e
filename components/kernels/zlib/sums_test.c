// Compares our adler32 and crc32 with adler32_z and crc32_z, which are not wrapped. Adler's also starts from the largest sums.

#include "components/kernels/seeded.h"
#include "zlib.h"

uint32_t check_adler(uint32_t rounds) {
  static uint8_t data[9000];
  for (uint32_t round = 1; round <= rounds; ++round) {
    const uint32_t size = random_below(round % 3 ? sizeof data : 40);
    const uint32_t start = round % 5 ? random_below(65521) << 16 | random_below(65521) : 0xfff0fff0;
    random_bytes(data, size, round);
    if (adler32(start, data, size) != adler32_z(start, data, size)) return round;
  }
  return 0;
}

uint32_t check_crc(uint32_t rounds) {
  static uint8_t data[10000];
  for (uint32_t round = 1; round <= rounds; ++round) {
    const uint32_t size = random_below(round % 3 ? sizeof data : 1500), start = random_word();
    random_bytes(data, size, round);
    if (crc32(start, data, size) != crc32_z(start, data, size)) return round;
  }
  return 0;
}
