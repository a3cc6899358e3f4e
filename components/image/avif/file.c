#include "components/image/avif/file.h"

#include "components/image/avif/frames.h"
#include "components/kernels/hints.h"

// More may be coded than is shown: a grid's tiles overhang a small picture, and an odd side is padded and cropped again.
static uint32_t most_coded_pixels(image_limits limits) {
  const uint32_t padded = limits.max_pixels + 2 * limits.max_side + 1, tile = 1 << 20;
  return padded > tile ? padded : tile;
}

static avifResult read_input(avifIO* input, uint32_t flags, uint64_t offset, size_t size, avifROData* out) {
  (void)flags;
  avif_file* const file = (avif_file*)input;
  const qip_job* const job = file->decoding->job;
  const uint32_t start = offset < job->input_size ? (uint32_t)offset : job->input_size, left = job->input_size - start;
  *out = (avifROData){job->input + start, size < left ? size : left};
  file->last_read = start;
  file->has_met_end |= size > left;
  // While it parses, libavif asks for more than the head of a box may have.
  return size <= left || file->decoder->imageCount == 0 ? AVIF_RESULT_OK : AVIF_RESULT_WAITING_ON_IO;
}

// Returns the content of the first box of a type, and leaves its offset in the job.
static box_bytes find_whole(qip_job* job, uint32_t type) {
  for (uint32_t at = 0;;) {
    const box_bytes rest = {job->input + at, job->input_size - at};
    const box_head box = read_box_head(rest);
    if (rest.size < box.head) image_refuse_cut(job);
    if (!box.size || box.size == UINT64_MAX) image_refuse_damaged(job, at);
    if (box.size > rest.size) image_refuse_cut(job);
    job->failure_offset = at;
    if (box.type == type) return (box_bytes){rest.data + box.head, (uint32_t)box.size - box.head};
    at += (uint32_t)box.size;
  }
}

static void require(const avif_file* file, avifResult result, uint32_t offset) {
  qip_job* const job = file->decoding->job;
  if (result == AVIF_RESULT_OK) return;
  if (result == AVIF_RESULT_WAITING_ON_IO || (result == AVIF_RESULT_TRUNCATED_DATA && file->has_met_end)) image_refuse_cut(job);
  if (result == AVIF_RESULT_NOT_IMPLEMENTED) image_refuse(job, IMAGE_UNSUPPORTED, offset);
  image_refuse_damaged(job, offset);
}

SMALL NEVER_INLINE void avif_open(avif_file* file, const image_decoding* decoding) {
  qip_job* const job = decoding->job;
  image_require_signature(job, 4, "ftyp", 4);
  const uint32_t type = picture_box_type(find_whole(job, BOX('f', 't', 'y', 'p')));
  if (!type) image_refuse_other_format(job);
  *file = (avif_file){.input = {.read = read_input, .persistent = true}, .decoding = decoding, .outline = outline_of(type, find_whole(job, type))};
  const avif_outline* const outline = &file->outline;
  const uint32_t box_at = job->failure_offset;
  if (!outline->width || !outline->height) image_refuse_damaged(job, box_at);
  image_require(image_check_size(decoding->limits, outline->crop.width, outline->crop.height));
  if ((uint64_t)outline->width * outline->height > most_coded_pixels(decoding->limits)) wasm_throw(IMAGE_TOO_MANY_PIXELS);

  avifDecoder* const decoder = file->decoder = avifDecoderCreate();
  decoder->requestedSource = type == BOX('m', 'o', 'o', 'v') ? AVIF_DECODER_SOURCE_TRACKS : AVIF_DECODER_SOURCE_PRIMARY_ITEM;
  decoder->ignoreExif = decoder->ignoreXMP = true;
  decoder->strictFlags = AVIF_STRICT_DISABLED;
  decoder->allowIncremental = decoding->lenient;
  decoder->imageDimensionLimit = 0;
  // Each frame has a byte at least, though a table can claim billions in a few.
  decoder->imageCountLimit = job->input_size;
  avifDecoderSetIO(decoder, &file->input);
  require(file, avifDecoderParse(decoder), box_at);
  const bool has_frames = !outline->frames || outline->frames == (uint32_t)decoder->imageCount;
  if (decoder->image->width != outline->width || decoder->image->height != outline->height || !has_frames) image_refuse_damaged(job, box_at);
}

SMALL NEVER_INLINE uint32_t avif_decode(avif_file* file, uint32_t frame) {
  qip_job* const job = file->decoding->job;
  avifDecoder* const decoder = file->decoder;
  const uint32_t most = most_coded_pixels(file->decoding->limits);
  if (most < decoder->imageSizeLimit) decoder->imageSizeLimit = most;

  // Alpha, film grain, layers and the overhang of a grid each take more frames for the same picture.
  const uint64_t pixels = (uint64_t)file->outline.width * file->outline.height, allowed = (1 << 26) + 16 * pixels + UINT64_C(4096) * job->input_size;
  if ((frame - avifDecoderNearestKeyframe(decoder, frame)) * pixels > allowed) wasm_throw(IMAGE_UNSUPPORTED);
  frames_allow(allowed, decoder->imageSizeLimit);

  const avifResult result = avifDecoderNthImage(decoder, frame);
  const bool has_begun = result == AVIF_RESULT_WAITING_ON_IO && decoder->allowIncremental && (uint32_t)(decoder->imageIndex + 1) == frame;
  const uint32_t rows = !result || has_begun ? avifDecoderDecodedRowCount(decoder) : 0;
  if (!rows) require(file, result ? result : AVIF_RESULT_NO_CONTENT, file->last_read);
  const avifImage* const image = decoder->image;
  if (image->width != file->outline.width || image->height != file->outline.height || !image->yuvPlanes[0]) image_refuse_damaged(job, file->last_read);
  return rows;
}
