#include <string.h>

#include "components/sdk/picture_writer.h"
#include "src/webp/decode.h"
#include "wasm_rules/qip/qip.h"

enum { kLossyFormat = 1 };

// An ICCP chunk can only come straight after the VP8X chunk.
static image_profile find_profile(const qip_job* job) {
  enum { kVp8xAt = 12, kChunkAt = 30, kDataAt = 38 };
  const uint8_t* const file = job->input;
  if (job->input_size < kDataAt || memcmp(file + kVp8xAt, "VP8X", 4) != 0 || memcmp(file + kChunkAt, "ICCP", 4) != 0) {
    return (image_profile){0};
  }
  const uint32_t size = load_le32(file + kChunkAt + 4);
  return (image_profile){file + kDataAt, size <= job->input_size - kDataAt ? size : 0};
}

// A failed allocation throws. What libwebp itself reports as a lack of memory is a bad header of an alpha plane.
static image_status status_of(VP8StatusCode code) {
  switch (code) {
    case VP8_STATUS_OK:
      return IMAGE_OK;
    case VP8_STATUS_UNSUPPORTED_FEATURE:
      return IMAGE_UNSUPPORTED;
    default:
      return IMAGE_MALFORMED;
  }
}

static void decode(void* argument) {
  const image_decoding* const d = argument;
  qip_job* const job = d->job;
  WebPDecoderConfig config;
  if (!WebPInitDecoderConfig(&config)) __builtin_trap();
  image_require(status_of(WebPGetFeatures(job->input, job->input_size, &config.input)));
  if (config.input.has_animation) wasm_throw(IMAGE_ANIMATION);

  picture_writer picture = {
      .width = (uint32_t)config.input.width,
      .height = (uint32_t)config.input.height,
      // A lossless file's alpha flag is only a hint.
      .may_have_alpha = config.input.has_alpha || config.input.format != kLossyFormat,
      .profile = find_profile(job),
  };
  picture_plan(&picture, d);
  picture_begin(&picture, picture_halved(&picture, 0));
  config.output.colorspace = d->red_first ? MODE_RGBA : MODE_BGRA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = (WebPRGBABuffer){picture_rows(&picture, picture.height), 4 * (int)picture.width, (size_t)4 * picture.width * picture.height};
  image_require(status_of(WebPDecode(job->input, job->input_size, &config)));
  picture_take(&picture, picture.height);
  picture_finish(&picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  return image_guard(decode, &IMAGE_DECODING(job, uniforms));
}
