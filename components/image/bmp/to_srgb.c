// Any BMP to a decoder's, in sRGB and with no profile.

#include "components/colour/srgb_transform.h"
#include "components/sdk/bmp_reader.h"
#include "components/sdk/bmp_writer.h"
#include "components/sdk/colour_profile.h"
#include "components/sdk/guarded.h"
#include "components/sdk/inks.h"
#include "wasm_rules/qip/qip.h"

static const uint32_t kTopByte = 0xff000000;

typedef struct {
  qip_job* job;
  bmp_reader in;
  bool red_first, has_black;
  const srgb_transform* transform;  // Or NULL to keep the colours.
} conversion;

// Where alpha has taken the place of K, the brightest channel is taken to have no ink but black.
static uint32_t with_guessed_black(uint32_t pixel) {
  uint32_t brightest = light_under_black(0);
  for (int shift = 0; shift < 24; shift += 8) {
    if ((pixel >> shift & 255) > brightest) brightest = pixel >> shift & 255;
  }
  return (pixel & ~kTopByte) | ((brightest - light_under_black(0)) * 8 + 3) / 7 << 24;
}

static __attribute__((noinline)) void convert_inks(const conversion* c, bmp_pixel* row) {
  enum { kBatch = 128 };
  uint32_t inks[kBatch];
  for (uint32_t left = c->in.width, batch; left; left -= batch, row += batch) {
    batch = left < kBatch ? left : kBatch;
    for (uint32_t i = 0; i < batch; ++i) {
      inks[i] = inks_of_pixel(c->has_black ? row[i] : with_guessed_black(row[i]));
      if (c->has_black) row[i] |= kTopByte;
      if (!c->transform) row[i] = (row[i] & kTopByte) | (inks_to_opaque(inks[i]) & ~kTopByte);
    }
    if (c->transform) srgb_transform_apply(c->transform, (const uint8_t*)inks, (uint8_t*)row, batch);
  }
}

// Unless it is told to expect alpha, it gives up at the first row that has some.
static __attribute__((noinline)) bool write_bmp(const conversion* c, bool expect_alpha) {
  const uint32_t width = c->in.width;
  bmp_writer out = {.width = width, .height = c->in.height, .may_have_alpha = expect_alpha, .red_first = c->red_first};
  image_require(bmp_begin(&out, c->job));
  uint8_t* row = out.pixels;
  for (uint32_t y = 0; y < out.height; ++y, row += (size_t)4 * width) {
    bmp_read_row(&c->in, y, (bmp_pixel*)row);
    if (!expect_alpha && !c->has_black && !image_is_opaque(row, width)) return false;
    if (c->in.colours == kImageCmyk) {
      convert_inks(c, (bmp_pixel*)row);
    } else if (c->transform) {
      srgb_transform_apply(c->transform, row, row, width);
    }
    if (c->red_first && !c->transform) image_swap_red(row, width);
  }
  bmp_finish(&out, c->job);
  return true;
}

static void convert(void* argument) {
  conversion* const c = argument;
  const image_profile profile = profile_for_pixels(c->in.any_profile, c->in.colours);
  if (profile.size) c->transform = srgb_transform_new(profile, c->red_first);
  c->has_black = bmp_take_black(&c->in);
  // A BMP with a profile declares alpha even if it has none. Expecting it would move all the pixels to a shorter header.
  if (!write_bmp(c, c->red_first)) write_bmp(c, true);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  conversion c = {.job = job, .red_first = uniforms->rgba};
  image_status status = bmp_open(&c.in, job, IMAGE_LIMITS(uniforms));
  if (status) return status;
  status = image_guard(convert, &c);
  bmp_close(&c.in);
  return status;
}
