#include <string.h>

#include "components/image/jp2/mend.h"
#include "components/image/jp2/picture.h"
#include "components/kernels/openjpeg/shims/fault.h"
#include "components/kernels/openjpeg/shims/work_limit.h"
#include "components/sdk/bmp_format.h"
#include "components/sdk/guarded.h"
#include "wasm_rules/qip/qip.h"

enum { kStreamBuffer = 4096 };

// A cut file takes two: one finds its last whole packet. Packed packet headers take more.
enum { kMostAttempts = 4 };

// As in defs.bzl. From 25 MP on, a square image with four channels needs only one panel.
enum { kStripBudget = (4 << 20) + IMAGE_MAX_PIXELS / 3 * 2 };

typedef struct {
  qip_job* job;
  image_decoding asked;
  uint32_t reduce;
  jp2_survey survey;
  uint32_t position;  // In survey.stream, which is the input or its mended copy.
  opj_fault fault;
} decoding;

static OPJ_SIZE_T read_input(void* to, OPJ_SIZE_T size, void* argument) {
  decoding* const d = argument;
  const uint32_t left = d->survey.stream.size - d->position;
  if (!left) return (OPJ_SIZE_T)-1;
  size = size < left ? size : left;
  memcpy(to, d->survey.stream.file + d->position, size);
  d->position += (uint32_t)size;
  return size;
}

static OPJ_BOOL seek_input(OPJ_OFF_T position, void* argument) {
  decoding* const d = argument;
  if (position < 0 || position > d->survey.stream.size) return OPJ_FALSE;
  d->position = (uint32_t)position;
  return OPJ_TRUE;
}

static OPJ_OFF_T skip_input(OPJ_OFF_T distance, void* argument) {
  const decoding* const d = argument;
  return distance <= d->survey.stream.size && seek_input(d->position + distance, argument) ? distance : -1;
}

static void attempt(void* argument) {
  decoding* const d = argument;
  const jp2_survey* const survey = &d->survey;
  d->position = 0;
  // The kernels find a damaged HTJ2K block only among the rows, and do not tell which.
  d->fault = (opj_fault){.offset = survey->stream.first_part};
  opj_forget_fault();
  opj_limit_work(survey->whole_pixels, d->job->input_size, IMAGE_UNSUPPORTED);
  opj_rows_begin((opj_rows_setup){survey->stream.file, d->job->output, d->job->output_capacity, kStripBudget, IMAGE_MALFORMED});
  opj_stream_t* const stream = opj_stream_create(kStreamBuffer, OPJ_TRUE);
  opj_stream_set_user_data(stream, d, NULL);
  opj_stream_set_user_data_length(stream, survey->stream.size);
  opj_stream_set_read_function(stream, read_input);
  opj_stream_set_seek_function(stream, seek_input);
  opj_stream_set_skip_function(stream, skip_input);

  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  parameters.cp_reduce = survey->reduce + survey->halvings;
  opj_codec_t* const codec = opj_create_decompress(survey->has_boxes ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K);
  opj_image_t* image = NULL;
  // opj_read_header halves the size and not the two edges, which can leave a row and a column too many.
  const bool has_header = opj_setup_decoder(codec, &parameters) && opj_read_header(stream, codec, &image) && opj_set_decode_area(codec, image, 0, 0, 0, 0);
  const opj_image_t* const decoded = has_header ? opj_rows_decode(codec, stream, image) : NULL;
  if (!decoded) {
    d->fault = opj_find_fault(stream);
    wasm_throw(IMAGE_MALFORMED);
  }
  jp2_write_picture(decoded, survey, &d->asked, kStripBudget / 2);
}

// Decodes what the first `size` bytes of the file hold.
static image_status try_mended(decoding* d, uint32_t size) {
  codestream* const stream = &d->survey.stream;
  uint8_t* const copy = memcpy(wasm_guard_malloc(size + kEndMarkerSize), stream->file, size);
  image_status status = IMAGE_MALFORMED;
  for (int i = 0; i < kMostAttempts; ++i) {
    jp2_mend(stream, copy, size);
    list_tile_parts(stream, &d->survey.parts);
    status = image_guard(attempt, d);
    if (status != IMAGE_MALFORMED || !d->fault.is_in_packet) break;
    // Where nothing of the packet is there to cut off, its whole tile must go.
    size = place_in_file(stream, d->fault.tile, d->fault.offset);
    if (size + kEndMarkerSize >= stream->size) size = place_in_file(stream, d->fault.tile, 0);
  }
  return status;
}

static void decode(void* argument) {
  decoding* const d = argument;
  jp2_survey* const survey = &d->survey;
  jp2_take_survey(survey, &d->asked, d->reduce);
  // OpenJPEG's records lie where the picture will go, as far as they fit.
  if (!qip_reserve(d->job, UINT64_C(4) * survey->result_pixels + kBmpHeaderAt + kBmpV5)) wasm_throw(IMAGE_OUT_OF_MEMORY);

  uint32_t fault = survey->parts.fault;
  image_status status = IMAGE_MALFORMED;
  const bool is_cut = fault == d->job->input_size;
  bool can_mend = fault;
  if (!fault) {
    status = image_guard(attempt, d);
    can_mend = d->fault.is_in_packet;
    fault = can_mend ? place_in_file(&survey->stream, d->fault.tile, d->fault.offset) : d->fault.offset;
  }
  if (status == IMAGE_MALFORMED && can_mend && d->asked.lenient) status = try_mended(d, fault);
  if (status == IMAGE_MALFORMED && is_cut) image_refuse_cut(d->job);
  if (status == IMAGE_MALFORMED) image_refuse_damaged(d->job, fault);
  image_require(status);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  decoding d = {.job = job, .asked = IMAGE_DECODING(job, uniforms), .reduce = uniforms->reduce};
  return image_guard(decode, &d);
}
