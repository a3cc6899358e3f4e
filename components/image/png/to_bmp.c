#include <string.h>

#include "components/image/png/survey.h"
#include "components/sdk/picture_writer.h"
#include "png.h"
#include "wasm_rules/qip/qip.h"

enum {
  kBestDeflateRatio = 1032,  // A copy of 258 bytes, in two bits.
  kMostProfiles = 4,         // A file should have one. libpng inflates each until it finds a good one.
  kMostRows = 1000000,       // A row costs as much as dozens of pixels. This is libpng's usual limit.
};

typedef struct {
  const image_decoding* decoding;
  png_infop info;
} source;

static void on_error(png_structp png, png_const_charp message) {
  (void)png, (void)message;
  wasm_throw(IMAGE_MALFORMED);
}

// The failure offset serves as the read position, so a rejection says how far libpng came.
static void read_input(png_structp png, png_bytep to, size_t size) {
  const source* const from = png_get_io_ptr(png);
  qip_job* const job = from->decoding->job;
  // png_read_info would go on from the header to inflate a profile.
  const uint32_t width = png_get_image_width(png, from->info);
  if (width) image_require(image_check_size(from->decoding->limits, width, png_get_image_height(png, from->info)));
  if (size > job->input_size - job->failure_offset) wasm_throw(IMAGE_MALFORMED);
  memcpy(to, job->input + job->failure_offset, size);
  job->failure_offset += (uint32_t)size;
}

static image_profile profile_of(png_structp png, png_infop info) {
  png_charp name;
  png_bytep data = NULL;
  png_uint_32 size = 0;
  int compression;
  png_get_iCCP(png, info, &name, &compression, &data, &size);
  return (image_profile){data, size};
}

// libpng clears a whole row before it reads any data, and one row may be the whole image.
static void require_enough_data(png_structp png, png_infop info, const png_survey* survey, qip_job* job) {
  const uint64_t least_inflated = ((uint64_t)png_get_rowbytes(png, info) + 1) * png_get_image_height(png, info);
  if (least_inflated <= (uint64_t)kBestDeflateRatio * survey->data_size) return;
  job->failure_offset = survey->data_end;
  wasm_throw(IMAGE_MALFORMED);
}

static void decode(void* argument) {
  const image_decoding* const d = argument;
  qip_job* const job = d->job;
  const png_survey survey = survey_png(job->input, job->input_size);
  if (survey.profile_count > kMostProfiles) wasm_throw(IMAGE_UNSUPPORTED);
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &(source){d, info}, read_input);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info(png, info);
  require_enough_data(png, info, &survey, job);
  if (png_get_image_height(png, info) > kMostRows) wasm_throw(IMAGE_UNSUPPORTED);

  picture_writer picture = {
      .width = png_get_image_width(png, info),
      .height = png_get_image_height(png, info),
      .may_have_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS),
      .colours = png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR ? kImageRgb : kImageGray,
      .profile = profile_of(png, info),
  };
  picture_plan(&picture, d);
  picture_begin(&picture, picture_halved(&picture, 0));

  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  if (!d->red_first) png_set_bgr(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const size_t stride = (size_t)4 * picture.width;
  if (png_get_rowbytes(png, info) != stride) __builtin_trap();
  // Each pass of an interlaced file goes over all the rows.
  const uint32_t batch = passes > 1 ? picture.height : 1;
  for (uint32_t y = 0; y < picture.height; y += batch) {
    uint8_t* const rows = picture_rows(&picture, batch);
    for (uint32_t i = 0; i < (uint32_t)passes * batch; ++i) png_read_row(png, rows + i % batch * stride, NULL);
    picture_take(&picture, batch);
  }
  picture_finish(&picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  return image_guard(decode, &IMAGE_DECODING(job, uniforms));
}
