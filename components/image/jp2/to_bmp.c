#include <string.h>

#include "components/image/jp2/picture.h"
#include "components/image/jp2/survey.h"
#include "components/kernels/openjpeg/shims/work_limit.h"
#include "components/sdk/guarded.h"
#include "wasm_rules/qip/qip.h"

enum { kStreamBuffer = 4096 };

// As in defs.bzl. From 25 MP on, a square image with four channels needs only one panel.
enum { kStripBudget = (4 << 20) + IMAGE_MAX_PIXELS / 3 * 2 };

typedef struct {
  qip_job* job;
  image_decoding asked;
  jp2_survey survey;
  uint32_t position;
} decoding;

static OPJ_SIZE_T read_input(void* to, OPJ_SIZE_T size, void* argument) {
  decoding* const d = argument;
  const uint32_t left = d->job->input_size - d->position;
  if (!left) return (OPJ_SIZE_T)-1;
  size = size < left ? size : left;
  memcpy(to, d->job->input + d->position, size);
  d->position += (uint32_t)size;
  return size;
}

static OPJ_BOOL seek_input(OPJ_OFF_T position, void* argument) {
  decoding* const d = argument;
  if (position < 0 || position > d->job->input_size) return OPJ_FALSE;
  d->position = (uint32_t)position;
  return OPJ_TRUE;
}

static OPJ_OFF_T skip_input(OPJ_OFF_T distance, void* argument) {
  const decoding* const d = argument;
  return distance <= d->job->input_size && seek_input(d->position + distance, argument) ? distance : -1;
}

static void decode(void* argument) {
  decoding* const d = argument;
  opj_limit_work(d->survey.whole_pixels, d->job->input_size, IMAGE_UNSUPPORTED);
  if (!qip_reserve(d->job, UINT64_C(4) * d->survey.whole_pixels + (1 << 20))) wasm_throw(IMAGE_OUT_OF_MEMORY);
  opj_rows_begin((opj_rows_setup){d->job->input, d->job->output, d->job->output_capacity, kStripBudget, IMAGE_MALFORMED});
  opj_stream_t* const stream = opj_stream_create(kStreamBuffer, OPJ_TRUE);
  opj_stream_set_user_data(stream, d, NULL);
  opj_stream_set_user_data_length(stream, d->job->input_size);
  opj_stream_set_read_function(stream, read_input);
  opj_stream_set_seek_function(stream, seek_input);
  opj_stream_set_skip_function(stream, skip_input);

  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  parameters.cp_reduce = d->survey.reduce;
  opj_codec_t* const codec = opj_create_decompress(d->survey.has_boxes ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K);
  opj_image_t* image = NULL;
  if (!opj_setup_decoder(codec, &parameters) || !opj_read_header(stream, codec, &image)) wasm_throw(IMAGE_MALFORMED);
  // opj_read_header halves the size and not the two edges, which can leave a row and a column too many.
  if (!opj_set_decode_area(codec, image, 0, 0, 0, 0)) wasm_throw(IMAGE_MALFORMED);
  const opj_image_t* const decoded = opj_rows_decode(codec, stream, image);
  if (!decoded) wasm_throw(IMAGE_MALFORMED);
  jp2_write_picture(decoded, d->survey.profile, &d->asked);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  decoding d = {.job = job, .asked = IMAGE_DECODING(job, uniforms)};
  const image_status status = jp2_take_survey(&d.survey, job, uniforms->reduce, d.asked.limits);
  if (status) return status;
  return image_guard(decode, &d);
}
