// The hashes by which a screenshot's blocks find their copies.

#include "components/kernels/aom/library.h"

// Each is the CRC of its four quarters' hashes. In a screenshot, most blocks have the same quarters as the one before.
void __wrap_av1_generate_block_hash_value(IntraBCHashInfo* info, const YV12_BUFFER_CONFIG* picture, int side, const uint32_t* from, uint32_t* to) {
  const int width = picture->y_crop_width, half = side / 2, below = half * width;
  _Alignas(16) uint32_t known[4] = {0};
  uint32_t hash = av1_get_crc32c_value(&info->crc_calculator, (uint8_t*)known, sizeof known);
  for (int y = 0; y + side <= picture->y_crop_height; ++y, from += width, to += width) {
    ROLLED for (int x = 0; x + side <= width; ++x) {
      const uint32_t a = from[x], b = from[x + half], c = from[x + below], d = from[x + below + half];
      if ((a ^ known[0]) | (b ^ known[1]) | (c ^ known[2]) | (d ^ known[3])) {
        known[0] = a, known[1] = b, known[2] = c, known[3] = d;
        hash = av1_get_crc32c_value(&info->crc_calculator, (uint8_t*)known, sizeof known);
      }
      to[x] = hash;
    }
  }
}
