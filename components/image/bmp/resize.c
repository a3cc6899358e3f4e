// BMP to BMP, with all the settings of a decoder.

#include "components/sdk/bmp_reader.h"
#include "components/sdk/picture_writer.h"
#include "wasm_rules/qip/qip.h"

typedef struct {
  image_decoding asked;
  bmp_reader bmp;
} resizing;

static void resize(void* argument) {
  resizing* const r = argument;
  bmp_reader* const bmp = &r->bmp;
  picture_writer picture = {
      .width = bmp->width,
      .height = bmp->height,
      .may_have_alpha = bmp_may_have_alpha(bmp),
      .colours = bmp->colours,
      .profile = bmp->any_profile,
  };
  picture_plan(&picture, &r->asked);
  if (picture.profile.size) bmp_take_black(bmp);
  picture_begin(&picture, picture_halved(&picture, 0));
  for (uint32_t y = 0; y < bmp->height; ++y) {
    if (!bmp_has_row(bmp, y)) {
      picture_skip(&picture, 1);
      continue;
    }
    if (r->asked.exact && !bmp_row_fits_bytes(bmp, y)) wasm_throw(IMAGE_TOO_DEEP);
    uint8_t* const row = picture_rows(&picture, 1);
    bmp_read_row(bmp, y, (bmp_pixel*)row);
    if (r->asked.red_first) image_swap_red(row, bmp->width);
    picture_take(&picture, 1);
  }
  picture_finish(&picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  resizing r = {.asked = IMAGE_DECODING(job, uniforms)};
  image_status status = (r.asked.lenient ? bmp_open_leniently : bmp_open)(&r.bmp, job, r.asked.limits);
  if (status) return status;
  status = image_guard(resize, &r);
  bmp_close(&r.bmp);
  return status;
}
