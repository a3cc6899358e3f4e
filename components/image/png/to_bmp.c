#include "components/image/png/animation.h"
#include "components/image/png/colours.h"
#include "components/image/png/outline.h"
#include "components/image/png/raster.h"
#include "components/sdk/picture_writer.h"
#include "wasm_rules/qip/qip.h"

// A row costs as much as dozens of pixels. This is libpng's usual limit.
enum { kMostRows = 1000000, kHeightAt = 20 };

static void plan_picture(picture_writer* picture, const png_file* file) {
  qip_job* const job = file->decoding->job;
  png_outline outline = {0};
  uint32_t count_at = 0;
  for (uint32_t at = kFirstChunkAt; at < file->data_at; at = file_next_chunk(file, at)) {
    if (!outline.frames) count_at = at;
    outline_note(&outline, file_chunk(file, at));
  }
  *picture = (picture_writer){
      .width = file->width,
      .height = file->height,
      .orientation = outline.orientation,
      .frames = outline.frames,
      .may_have_alpha = file->has_alpha,
      .colours = file->is_gray ? kImageGray : kImageRgb,
      .profile = profile_of_tags(file),
  };
  if (outline.frames) job->failure_offset = count_at;
  picture_plan(picture, file->decoding);
}

static void decode(void* argument) {
  const image_decoding* const d = argument;
  png_file file;
  picture_writer picture;
  file_open(&file, d);
  plan_picture(&picture, &file);
  const png_composition composition = plan_composition(&file, picture.frame);
  const image_data data = image_data_at(&file, composition.last.data_at, composition.last.width, composition.last.height);
  // The default image has the canvas's size, and so vouches for it.
  if (!composition.is_one_picture) image_data_at(&file, file.data_at, file.width, file.height);
  if (file.height > kMostRows) image_refuse(d->job, IMAGE_UNSUPPORTED, kHeightAt);

  picture.may_have_alpha |= !composition.is_one_picture;
  picture_begin(&picture, picture_halved(&picture, 0));
  file.format = sample_format_new(file.png, file.info, d->red_first);
  if (composition.is_one_picture) {
    png_raster raster;
    raster_open(&raster, data);
    for (uint32_t count; (count = raster_batch(&raster));) picture_take(&picture, raster_read(&raster, picture_rows(&picture, count)));
  } else {
    compose(&file, &composition, picture_rows(&picture, file.height));
    picture_take(&picture, file.height);
  }
  picture_finish(&picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  return image_guard(decode, &IMAGE_DECODING(job, uniforms));
}
