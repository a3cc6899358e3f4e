#include "components/image/jpeg/faults.h"
#include "components/image/jpeg/samples.h"
#include "components/image/jpeg/survey.h"
#include "components/sdk/orientation.h"
#include "components/sdk/picture_writer.h"
#include "wasm_rules/qip/qip.h"

enum {
  kMostScans = 100,  // Each is a pass over the whole image, however short it is. Encoders write about ten.
  kMostRounds = 14,  // A valid progression codes no coefficient more often. Encoders stop at about three.
  kBatchRows = 16,
};

// A progressive file with all its scans needs no smoothing. Without that, the kernels decode it a row at a time, and
// give up at any fault. A second, careful attempt then finds the fault's place, or what can be shown.
typedef struct {
  const image_decoding* decoding;
  bool is_careful, was_hasty;
} attempt;

typedef struct {
  struct jpeg_decompress_struct jpeg;  // First, so that libjpeg's callbacks can find the rest.
  const image_decoding* decoding;
  scan_survey survey;
  int scans;
  int coefficients[MAX_COMPONENTS];  // For each component, the sum of its scans' bands.
  picture_writer picture;
  uint32_t rows_to_read;
  JSAMPROW rows[kBatchRows];
  uint8_t* batch;
  uint32_t batch_rows;  // Those that have been read.
} reader;

static void tally_scan(reader* r) {
  const j_decompress_ptr jpeg = &r->jpeg;
  qip_job* const job = r->decoding->job;
  const uint8_t* const place = jpeg->src->next_input_byte - 1;
  bool is_too_much = (r->scans = jpeg->input_scan_number) > kMostScans;
  for (int i = 0; i < jpeg->comps_in_scan; ++i) {
    int* const coefficients = &r->coefficients[jpeg->cur_comp_info[i]->component_index];
    // DC comes first. It takes a bit for each block, where AC can pass over thousands in two bytes.
    if (jpeg->progressive_mode && jpeg->Ss && !*coefficients) refuse_at(job, place);
    *coefficients += jpeg->progressive_mode ? jpeg->Se - jpeg->Ss + 1 : DCTSIZE2;
    is_too_much |= *coefficients > kMostRounds * DCTSIZE2;
  }
  if (is_too_much) image_refuse(job, IMAGE_UNSUPPORTED, (uint32_t)(place - job->input));
}

// Runs before each row of each scan.
static void on_progress(j_common_ptr common) {
  reader* const r = (reader*)common;
  const j_decompress_ptr jpeg = &r->jpeg;
  if (r->scans == jpeg->input_scan_number) return;
  tally_scan(r);
  // A block that becomes one sample needs only its DC. With no end marker, only decoding tells whether the last scan is cut.
  if (jpeg->progressive_mode && jpeg->Ss && jpeg->cur_comp_info[0]->DCT_scaled_size == 1 && r->survey.has_end_marker) pass_over_scan(jpeg);
}

static uint32_t orientation_of(j_decompress_ptr jpeg) {
  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
    const uint32_t orientation = marker->marker == JPEG_APP0 + 1 ? exif_orientation(marker->data, marker->data_length) : 0;
    if (orientation) return orientation;
  }
  return kUpright;
}

static image_profile profile_of(j_decompress_ptr jpeg) {
  JOCTET* data = NULL;
  unsigned size = 0;
  jpeg_read_icc_profile(jpeg, &data, &size);
  return (image_profile){data, size};
}

// libjpeg reduces by a box filter, which shows unless Lanczos has some way left to go. These are sharp's thresholds.
static uint32_t halvings_for(float shrink) { return shrink >= 9 ? 3 : shrink >= 5 ? 2 : shrink >= 3 ? 1 : 0; }

// Refuses what the survey shows to be cut, before any work is done for it.
static void require_data(reader* r) {
  const j_decompress_ptr jpeg = &r->jpeg;
  const bool needs_end_marker = jpeg->arith_code || (jpeg_has_multiple_scans(jpeg) && !r->survey.has_all_scans);
  if (needs_end_marker && !r->survey.has_end_marker) image_refuse_cut(r->decoding->job);
  const uint8_t* const end = end_of_short_scan(jpeg);
  if (end) refuse_at(r->decoding->job, end);
}

// Runs `work`, and returns whether it came to a fault that a lenient decoding may stop at.
static bool stops_early(void (*work)(void*), reader* r, bool may_stop) {
  const int status = wasm_try(work, r);
  if (status && !(may_stop && status == IMAGE_MALFORMED)) wasm_throw(status);
  return status;
}

// This reads all the scans, if there are several.
static void start(void* argument) { jpeg_start_decompress(&((reader*)argument)->jpeg); }

// Returns how many rows have had some data.
static uint32_t start_with_scans_so_far(reader* r) {
  const j_decompress_ptr jpeg = &r->jpeg;
  // libjpeg does not clear a lossless picture's rows before it fills them.
  if (!r->scans || is_lossless(jpeg)) wasm_throw(IMAGE_MALFORMED);
  const uint32_t rows = jpeg->input_iMCU_row * jpeg->max_v_samp_factor * jpeg->min_DCT_scaled_size;
  end_input(jpeg);
  jpeg->progress = NULL;
  start(r);
  return r->scans == 1 && rows < jpeg->output_height ? rows : jpeg->output_height;
}

static void take_batch(reader* r) {
  const j_decompress_ptr jpeg = &r->jpeg;
  const size_t width = jpeg->output_width;
  for (uint32_t i = 0; r->picture.colours == kImageGray && i < r->batch_rows; ++i) show_grays(r->batch + 4 * width * i, width);
  if (r->picture.colours == kImageCmyk) {
    show_inks(r->batch, r->batch_rows * width, (ink_form){jpeg->saw_Adobe_marker, r->picture.profile.size, r->decoding->red_first});
  }
  picture_take(&r->picture, r->batch_rows);
  r->batch_rows = 0;
}

static void read_rows(void* argument) {
  reader* const r = argument;
  const j_decompress_ptr jpeg = &r->jpeg;
  const size_t width = jpeg->output_width, samples_at = r->picture.colours == kImageGray ? 3 * width : 0;
  while (jpeg->output_scanline < r->rows_to_read) {
    const uint32_t left = r->rows_to_read - jpeg->output_scanline, count = left < kBatchRows ? left : kBatchRows;
    r->batch = picture_rows(&r->picture, count);
    for (uint32_t i = 0; i < count; ++i) r->rows[i] = r->batch + 4 * width * i + samples_at;
    while (r->batch_rows < count) r->batch_rows += jpeg_read_scanlines(jpeg, r->rows + r->batch_rows, count - r->batch_rows);
    take_batch(r);
  }
}

static void read_pixels(reader* r, bool may_stop) {
  r->rows_to_read = stops_early(start, r, may_stop) ? start_with_scans_so_far(r) : r->jpeg.output_height;
  if (stops_early(read_rows, r, may_stop)) take_batch(r);
  if (!r->jpeg.output_scanline) wasm_throw(IMAGE_MALFORMED);
}

static void decode(void* argument) {
  attempt* const a = argument;
  const image_decoding* const d = a->decoding;
  image_require_signature(d->job, 0, "\xff\xd8", 2);
  fault_handler faults = new_fault_handler(d);
  reader r = {.jpeg.err = &faults.manager, .decoding = d};
  const j_decompress_ptr jpeg = &r.jpeg;
  jpeg_create_decompress(jpeg);
  jpeg->progress = &(struct jpeg_progress_mgr){.progress_monitor = on_progress};
  jpeg_mem_src(jpeg, d->job->input, d->job->input_size);
  jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
  jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
  jpeg_read_header(jpeg, TRUE);

  r.picture = (picture_writer){
      .width = jpeg->image_width,
      .height = jpeg->image_height,
      .orientation = orientation_of(jpeg),
      .colours = jpeg->out_color_space == JCS_CMYK ? kImageCmyk : jpeg->out_color_space == JCS_GRAYSCALE ? kImageGray : kImageRgb,
      .profile = profile_of(jpeg),
  };
  picture_plan(&r.picture, d);
  if (jpeg->data_precision != 8) refuse_frame(d->job);
  if (jpeg->arith_code || jpeg_has_multiple_scans(jpeg)) r.survey = survey_scans(jpeg);
  faults.has_all_scans = r.survey.has_all_scans;
  if (!d->lenient) require_data(&r);

  a->was_hasty = !a->is_careful && jpeg->progressive_mode && !jpeg->arith_code && r.survey.has_all_scans;
  jpeg->do_block_smoothing = !a->was_hasty;
  const uint32_t halvings = is_lossless(jpeg) ? 0 : halvings_for(r.picture.shrink);
  jpeg->scale_denom = 1 << halvings;
  if (r.picture.colours == kImageRgb) jpeg->out_color_space = d->red_first ? JCS_EXT_RGBA : JCS_EXT_BGRA;
  picture_begin(&r.picture, picture_halved(&r.picture, halvings));
  read_pixels(&r, d->lenient && !a->was_hasty);
  picture_finish(&r.picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  const image_decoding decoding = IMAGE_DECODING(job, uniforms);
  attempt first = {.decoding = &decoding};
  const image_status status = image_guard(decode, &first);
  if (!first.was_hasty || (status != IMAGE_MALFORMED && status != IMAGE_UNSUPPORTED)) return status;
  job->failure_offset = 0;
  return image_guard(decode, &(attempt){.decoding = &decoding, .is_careful = true});
}
