#include "components/image/jpeg/faults.h"

#include "components/image/jpeg/survey.h"

#include "jerror.h"  // After jpeglib.h, whose configuration decides the codes.

// Past the file's end, libjpeg reads an end marker of its own from elsewhere.
static uintptr_t offset_of(const qip_job* job, const uint8_t* place) { return (uintptr_t)place - (uintptr_t)job->input; }

void refuse_at(qip_job* job, const uint8_t* place) {
  if (offset_of(job, place) >= job->input_size) image_refuse_cut(job);
  image_refuse_damaged(job, (uint32_t)offset_of(job, place));
}

void refuse_frame(qip_job* job) { image_refuse(job, IMAGE_UNSUPPORTED, (uint32_t)offset_of(job, find_frame(job->input, job->input_size))); }

static bool is_in_scan(j_decompress_ptr jpeg) { return jpeg->input_iMCU_row < jpeg->total_iMCU_rows; }

// Returns the marker that libjpeg has come to. Its place in the source is just after that, or still before.
static const uint8_t* unread_marker(j_decompress_ptr jpeg, const qip_job* job) {
  const uint8_t *at = jpeg->src->next_input_byte, *const end = job->input + job->input_size;
  if (offset_of(job, at) > job->input_size) return end;
  for (at -= 2; at + 1 < end; ++at) {
    if (at[0] == kMarker && at[1] == jpeg->unread_marker) return at;
  }
  return end;
}

static const uint8_t* place_of_fault(j_decompress_ptr jpeg, const qip_job* job) {
  const uint8_t* const next = jpeg->src->next_input_byte;
  if (offset_of(job, next) > job->input_size) return next;
  switch (jpeg->err->msg_code) {
    case JERR_BAD_DCT_COEF:
    case JWRN_HUFF_BAD_CODE:
      return start_of_mcu(jpeg);
    case JWRN_HIT_MARKER:
    case JWRN_MUST_RESYNC:
      return unread_marker(jpeg, job);
    default:
      // libjpeg moves on only once a segment has passed, so this is in its marker, or ends the header of a scan that is at fault.
      return next - 1 - (jpeg->unread_marker && next[-1] == jpeg->unread_marker);
  }
}

static void on_error(j_common_ptr common) {
  const j_decompress_ptr jpeg = (j_decompress_ptr)common;
  const image_decoding* const d = ((fault_handler*)jpeg->err)->decoding;
  switch (jpeg->err->msg_code) {
    case JERR_IMAGE_TOO_BIG:
      wasm_throw((int)image_check_size(d->limits, jpeg->image_width, jpeg->image_height));
    case JERR_OUT_OF_MEMORY:
      wasm_throw(IMAGE_OUT_OF_MEMORY);
    case JERR_BAD_PRECISION:
    case JERR_CONVERSION_NOTIMPL:
    case JERR_FRACT_SAMPLE_NOTIMPL:
    case JERR_NOT_COMPILED:
    case JERR_NOTIMPL:
      refuse_frame(d->job);
    case JERR_SOF_UNSUPPORTED:
      image_refuse(d->job, IMAGE_UNSUPPORTED, (uint32_t)offset_of(d->job, unread_marker(jpeg, d->job)));
    default:
      refuse_at(d->job, place_of_fault(jpeg, d->job));
  }
}

// libjpeg only warns where it makes up pixels. Its other warnings are about harmless oddities.
static void on_message(j_common_ptr common, int level) {
  const j_decompress_ptr jpeg = (j_decompress_ptr)common;
  const fault_handler* const handler = (fault_handler*)jpeg->err;
  qip_job* const job = handler->decoding->job;
  if (level >= 0) return;
  switch (jpeg->err->msg_code) {
    case JWRN_JPEG_EOF:
      // A Huffman decoder reads ahead, and JWRN_HIT_MARKER follows if it needed to. An arithmetic one cannot tell.
      if (is_in_scan(jpeg) ? jpeg->arith_code : !handler->has_all_scans) image_refuse_cut(job);
      break;
    case JWRN_HIT_MARKER:
    case JWRN_MUST_RESYNC:
      if (offset_of(job, jpeg->src->next_input_byte) > job->input_size) image_refuse_cut(job);
      __attribute__((fallthrough));
    case JWRN_ARITH_BAD_CODE:
    case JWRN_HUFF_BAD_CODE:
      if (!handler->decoding->lenient) on_error(common);
  }
}

static void on_reset(j_common_ptr jpeg) { (void)jpeg; }

fault_handler new_fault_handler(const image_decoding* decoding) {
  return (fault_handler){.manager = {.error_exit = on_error, .emit_message = on_message, .reset_error_mgr = on_reset}, .decoding = decoding};
}
