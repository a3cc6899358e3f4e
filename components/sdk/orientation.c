#include "components/sdk/orientation.h"

#include <stddef.h>
#include <string.h>

uint32_t exif_orientation(const uint8_t* tiff, uint32_t size) {
  enum { kPrefix = 6, kTiffHeader = 8, kEntry = 12, kOrientationTag = 0x112, kLongType = 4 };
  if (size >= kPrefix && memcmp(tiff, "Exif", sizeof "Exif") == 0) tiff += kPrefix, size -= kPrefix;
  if (size < kTiffHeader || (tiff[0] != 'M' && tiff[0] != 'I') || tiff[1] != tiff[0]) return 0;
  uint32_t (*const load16)(const uint8_t*) = tiff[0] == 'M' ? load_be16 : load_le16;
  uint32_t (*const load32)(const uint8_t*) = tiff[0] == 'M' ? load_be32 : load_le32;

  uint32_t at = load32(tiff + 4);
  if (at > size - 2) return 0;
  uint32_t count = load16(tiff + at);
  for (at += 2; count > 0 && size - at >= kEntry; --count, at += kEntry) {
    if (load16(tiff + at) != kOrientationTag) continue;
    const uint32_t value = (load16(tiff + at + 2) == kLongType ? load32 : load16)(tiff + at + 8);
    return value <= 8 ? value : 0;
  }
  return 0;
}

placement placement_in(const bmp_writer* upright, uint32_t orientation) {
  const ptrdiff_t width = upright->width, height = upright->height;
  const bool from_right = starts_at_right(orientation), from_bottom = starts_at_bottom(orientation);
  const ptrdiff_t across = from_right ? -4 : 4, down = (from_bottom ? -4 : 4) * width;
  uint8_t* const first = upright->pixels + 4 * ((from_right ? width - 1 : 0) + (from_bottom ? (height - 1) * width : 0));
  return is_transposed(orientation) ? (placement){first, down, across} : (placement){first, across, down};
}
