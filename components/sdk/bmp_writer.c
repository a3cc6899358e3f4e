#include "components/sdk/bmp_writer.h"

#include <string.h>

#include "components/sdk/bmp_format.h"

enum { kPixelsPerMetre = 2835, kPerceptualIntent = 4 };

image_status bmp_begin(bmp_writer* bmp, qip_job* job) {
  const uint32_t offset = kBmpHeaderAt + (bmp->may_have_alpha || bmp->red_first || bmp->profile.size ? kBmpV5 : kBmpInfo);
  const uint64_t pixel_bytes = UINT64_C(4) * bmp->width * bmp->height, size = offset + pixel_bytes + bmp->profile.size;
  if (!qip_reserve(job, size)) return IMAGE_OUT_OF_MEMORY;
  if (size > job->output_capacity) return IMAGE_OUTPUT_FULL;
  bmp->pixels = job->output + offset;
  if (bmp->profile.size) memcpy(bmp->pixels + pixel_bytes, bmp->profile.data, bmp->profile.size);
  return IMAGE_OK;
}

void bmp_finish(const bmp_writer* bmp, qip_job* job) {
  uint8_t* const out = job->output;
  const uint32_t count = bmp->width * bmp->height, pixel_bytes = 4 * count;
  const bool plain = !bmp->red_first && !bmp->profile.size && (!bmp->may_have_alpha || image_is_opaque(bmp->pixels, count));
  const uint32_t header_size = plain ? kBmpInfo : kBmpV5, offset = kBmpHeaderAt + header_size;
  if (bmp->pixels != out + offset) memmove(out + offset, bmp->pixels, pixel_bytes);
  job->output_size = offset + pixel_bytes + bmp->profile.size;

  memset(out, 0, offset);
  memcpy(out, "BM", 2);
  store_le32(out + kBmpFileSizeAt, job->output_size);
  store_le32(out + kBmpPixelOffsetAt, offset);
  store_le32(out + kBmpHeaderAt, header_size);
  store_le32(out + kBmpWidthAt, bmp->width);
  store_le32(out + kBmpHeightAt, -bmp->height);
  out[kBmpPlanesAt] = 1;
  out[kBmpDepthAt] = 32;
  store_le32(out + kBmpImageSizeAt, pixel_bytes);
  store_le32(out + kBmpDensityAt, kPixelsPerMetre);
  store_le32(out + kBmpDensityAt + 4, kPixelsPerMetre);
  if (plain) return;

  out[kBmpNotRgbAt] = bmp->profile.size && bmp->colours != kImageRgb;
  const bool has_black = bmp->colours == kImageCmyk && bmp->profile.size && !bmp->may_have_alpha;
  const uint32_t red = bmp->red_first ? 0xff : 0xff0000, masks[] = {red, 0xff00, red ^ 0xff00ff, has_black ? 0 : 0xff000000};
  out[kBmpCompressionAt] = kBmpBitFields;
  memcpy(out + kBmpMasksAt, masks, sizeof masks);
  store_le32(out + kBmpColourSpaceAt, bmp->profile.size ? kBmpEmbeddedProfile : kBmpSrgb);
  out[kBmpIntentAt] = kPerceptualIntent;
  store_le32(out + kBmpProfileOffsetAt, bmp->profile.size ? header_size + pixel_bytes : 0);
  store_le32(out + kBmpProfileSizeAt, bmp->profile.size);
}
