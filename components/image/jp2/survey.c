#include "components/image/jp2/survey.h"

#include "components/sdk/picture_writer.h"

enum { kMostComponents = 8 };
enum { kNarrowTile = 16, kMostNarrowRows = 1 << 20 };

// The wavelet's low band is a poor filter, so it must still be this many times as large as the result.
static const float kLeastShrinkLeft = 2;

static const uint8_t* require_bytes(qip_job* job, uint32_t at, uint32_t size) {
  if (job->input_size - at < size) image_refuse_cut(job);
  return job->input + at;
}

// Reads every box, and those within the header box as if they were not. Returns where the codestream starts.
static uint32_t read_boxes(jp2_survey* survey, qip_job* job) {
  uint32_t at = 0, start = 0, colour_box = 0;
  bool is_damaged = false;
  while (job->input_size - at >= kLongBoxHeader) {
    const uint8_t* const box = job->input + at;
    const uint32_t header = box_header_size(box);
    // Writers get the codestream's size wrong often enough that OpenJPEG ignores it.
    if (box_is(box, "jp2c") && !start) start = at + header;
    if ((is_damaged = box_size(box) < header) || box_size(box) > job->input_size - at) break;
    const uint32_t size = (uint32_t)box_size(box) - header;
    if ((!start || box_is(box, "uuid")) && jp2_note_box(&survey->facts, box, size < kMostBoxRead ? size : kMostBoxRead)) {
      survey->profile = jp2_profile_in(box, size);
      colour_box = at;
    }
    at += header + (box_is(box, "jp2h") ? 0 : size);
  }
  if (survey->facts.space == kSpaceUnknown) image_refuse(job, IMAGE_UNSUPPORTED, colour_box);
  if (start) return start;
  if (is_damaged) image_refuse_damaged(job, at);
  image_refuse_cut(job);
}

// Each row of a tile costs as much as several pixels, however few it has.
static bool has_too_many_narrow_rows(axis x, axis y) {
  const uint64_t tiles_across = x.tiles < x.samples ? x.tiles : x.samples;
  return x.samples < kNarrowTile * tiles_across && tiles_across * y.samples > kMostNarrowRows;
}

// Only whole colours can be averaged. So not indices, colours beside alpha, or samples too coarse to hold a mean.
static bool can_be_halved(const jp2_survey* survey, const uint8_t* siz, bool exact) {
  for (uint32_t i = 0; i < component_count(siz); ++i) {
    const uint32_t depth = (siz[siz_size(i)] & 127) + 1u;
    if (depth < 8 || (depth > 8 && exact)) return false;
  }
  return !survey->facts.palette_columns && !jp2_has_alpha(survey->facts, component_count(siz));
}

static bool is_subsampled(const uint8_t* siz) {
  for (uint32_t i = 1; i < component_count(siz); ++i) {
    if (load_be16(siz + siz_size(i) + 1) != load_be16(siz + siz_size(0) + 1)) return true;
  }
  return false;
}

static void plan_size(jp2_survey* survey, const image_decoding* d, const uint8_t* siz, uint32_t levels) {
  picture_writer picture = {.width = survey->x.samples, .height = survey->y.samples, .orientation = survey->facts.orientation};
  picture_plan(&picture, d);
  survey->result_pixels = picture.bmp.width * picture.bmp.height;
  if (!can_be_halved(survey, siz, d->exact)) return;
  float shrink = picture.shrink / (is_subsampled(siz) ? 2 : 1);
  // A low band must start on the picture's first pixel.
  for (uint32_t first = survey->x.first | survey->y.first; first % 2 == 0; first /= 2) {
    if ((shrink /= 2) < kLeastShrinkLeft || survey->reduce + survey->halvings >= levels) break;
    ++survey->halvings;
  }
}

void jp2_take_survey(jp2_survey* survey, const image_decoding* d, uint32_t reduce) {
  qip_job* const job = d->job;
  survey->has_boxes = *require_bytes(job, 0, 1) == 0;
  image_require_signature(job, 0, survey->has_boxes ? JP2_SIGNATURE : CODESTREAM_SIGNATURE, survey->has_boxes ? kSignatureSize : 4);
  const uint32_t start = survey->has_boxes ? read_boxes(survey, job) : 0, siz_at = start + kSocSize;
  if (!starts_codestream(require_bytes(job, start, kSocSize + siz_size(0)))) image_refuse_damaged(job, start);
  const uint8_t* const siz = job->input + siz_at;
  const uint32_t components = component_count(siz);
  if (!components) image_refuse_damaged(job, siz_at);
  require_bytes(job, siz_at, siz_size(components));
  if (components > kMostComponents) image_refuse(job, IMAGE_UNSUPPORTED, siz_at);
  const segments header = read_segments(job->input, siz_at, job->input_size, kSot);
  if (load_be16(require_bytes(job, header.end, 2)) != kSot) image_refuse_damaged(job, header.end);
  require_bytes(job, header.end, kSotSize);

  // An image that lies between two samples of the lower resolution would vanish there.
  axis x, y;
  for (reduce = header.levels < reduce ? header.levels : reduce;; --reduce) {
    x = measure(siz, components, 0, reduce);
    y = measure(siz, components, 1, reduce);
    if (!reduce || (x.samples && y.samples)) break;
  }
  survey->reduce = reduce, survey->x = x, survey->y = y;
  const image_status status = image_check_size(d->limits, x.samples, y.samples);
  if (status) image_refuse(job, status, siz_at);
  if ((uint64_t)x.tiles * y.tiles > kMostTiles) image_refuse_damaged(job, siz_at);

  survey->stream = (codestream){job->input, job->input_size, header.cod, header.end, x.tiles * y.tiles};
  list_tile_parts(&survey->stream, &survey->parts);
  if (survey->parts.fault && !d->lenient) image_refuse(job, IMAGE_MALFORMED, survey->parts.fault);
  if (has_too_many_narrow_rows(x, y)) image_refuse(job, IMAGE_UNSUPPORTED, siz_at);
  const uint64_t whole_pixels = (uint64_t)measure(siz, components, 0, 0).samples * measure(siz, components, 1, 0).samples;
  survey->whole_pixels = whole_pixels < d->limits.max_pixels ? (uint32_t)whole_pixels : d->limits.max_pixels;
  plan_size(survey, d, siz, header.levels < survey->parts.levels ? header.levels : survey->parts.levels);
}
