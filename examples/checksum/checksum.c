#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(name)))

typedef uint32_t step_function(uint32_t sum, uint8_t byte);

static uint32_t crc_step(uint32_t crc, uint8_t byte) {
  crc = ~crc ^ byte;
  for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
  return ~crc;
}

static uint32_t signed_sum_step(uint32_t sum, uint8_t byte) { return sum + (int8_t)byte; }

static step_function* step = crc_step;

// A name that C could not spell.
EXPORT("use-signed-sum") void use_signed_sum(void) { step = signed_sum_step; }

EXPORT("checksum") uint32_t fold(const uint8_t* bytes, uint32_t size) {
  uint32_t sum = 0;
  while (size--) sum = step(sum, *bytes++);
  return sum;
}
