#include "components/image/avif/file.h"
#include "components/image/avif/rows.h"
#include "components/kernels/hints.h"
#include "components/sdk/colour_profile.h"
#include "components/sdk/picture_writer.h"
#include "wasm_rules/qip/qip.h"

// A browser shows the curves of video as sRGB's here, though not in a PNG.
static uint32_t shown_transfer(uint32_t stated) {
  switch (stated) {
    case AVIF_TRANSFER_CHARACTERISTICS_UNSPECIFIED:
    case AVIF_TRANSFER_CHARACTERISTICS_BT709:
    case AVIF_TRANSFER_CHARACTERISTICS_BT601:
    case AVIF_TRANSFER_CHARACTERISTICS_BT2020_10BIT:
    case AVIF_TRANSFER_CHARACTERISTICS_BT2020_12BIT: return AVIF_TRANSFER_CHARACTERISTICS_SRGB;
    default: return stated;
  }
}

static image_profile profile_of(const avifImage* image) {
  const uint32_t primaries = image->colorPrimaries == AVIF_COLOR_PRIMARIES_UNSPECIFIED ? AVIF_COLOR_PRIMARIES_SRGB : image->colorPrimaries;
  const uint32_t transfer = shown_transfer(image->transferCharacteristics);
  const bool is_srgb = primaries == AVIF_COLOR_PRIMARIES_SRGB && transfer == AVIF_TRANSFER_CHARACTERISTICS_SRGB;
  // This also refuses HDR, which a profile beside it does not make less so.
  const image_profile stated = is_srgb ? (image_profile){0} : profile_of_code_points(primaries, transfer);
  return image->icc.size ? (image_profile){image->icc.data, (uint32_t)image->icc.size} : stated;
}

SMALL static void decode(void* argument) {
  const image_decoding* const decoding = argument;
  avif_file file;
  avif_open(&file, decoding);
  const avifImage* const image = file.decoder->image;
  const avif_crop crop = file.outline.crop;
  picture_writer picture = {
      .width = crop.width,
      .height = crop.height,
      .orientation = file.outline.orientation,
      .frames = file.outline.frames,
      .colours = image->yuvFormat == AVIF_PIXEL_FORMAT_YUV400 ? kImageGray : kImageRgb,
      .profile = profile_of(image),
  };
  picture_plan(&picture, decoding);

  uint32_t height = avif_decode(&file, picture.frame == IMAGE_NO_FRAME ? 0 : picture.frame);
  if (decoding->exact && !rows_fit_bytes(image, height)) wasm_throw(IMAGE_TOO_DEEP);
  // The last row of a cut grid would need the chroma of the next.
  height -= height < image->height;
  picture.may_have_alpha = image->alphaPlane;
  picture_begin(&picture, picture_halved(&picture, 0));
  const avif_rows rows = rows_of(image, crop, decoding->red_first);
  for (uint32_t y = 0; y < crop.height && crop.top + y < height; ++y) {
    rows_convert(&rows, y, picture_rows(&picture, 1));
    picture_take(&picture, 1);
  }
  picture_finish(&picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  image_decoding decoding = IMAGE_DECODING(job, uniforms);
  return image_guard(decode, &decoding);
}
