#include <stdio.h>  // Before jpeglib.h, which names FILE.

#include "components/image/jpeg/survey.h"
#include "components/sdk/inks.h"
#include "components/sdk/orientation.h"
#include "components/sdk/picture_writer.h"
#include "jpeglib.h"
#include "wasm_rules/qip/qip.h"

#include "jerror.h"  // After jpeglib.h, whose configuration decides the codes.

enum {
  kMostScans = 100,  // Each is a pass over the whole image, however short it is. Encoders write about ten.
  kMostRounds = 14,  // A valid progression codes no coefficient more often. Encoders stop at about three.
  kBatchRows = 16,
};

typedef struct {
  struct jpeg_progress_mgr manager;
  int scans;
  int coefficients[MAX_COMPONENTS];  // For each component, the sum of its scans' bands.
} scan_tally;

static void on_error(j_common_ptr jpeg) {
  switch (jpeg->err->msg_code) {
    case JERR_IMAGE_TOO_BIG: {
      const j_decompress_ptr header = (j_decompress_ptr)jpeg;
      const image_decoding* const d = jpeg->client_data;
      wasm_throw((int)image_check_size(d->limits, header->image_width, header->image_height));
    }
    case JERR_OUT_OF_MEMORY:
      wasm_throw(IMAGE_OUT_OF_MEMORY);
    case JERR_BAD_PRECISION:
    case JERR_CONVERSION_NOTIMPL:
    case JERR_FRACT_SAMPLE_NOTIMPL:
    case JERR_NOT_COMPILED:
    case JERR_NOTIMPL:
    case JERR_SOF_UNSUPPORTED:
      wasm_throw(IMAGE_UNSUPPORTED);
    default:
      wasm_throw(IMAGE_MALFORMED);
  }
}

// libjpeg only warns where it makes up pixels. Its other warnings are about harmless oddities.
static void on_message(j_common_ptr common, int level) {
  const j_decompress_ptr jpeg = (j_decompress_ptr)common;
  if (level >= 0) return;
  switch (jpeg->err->msg_code) {
    case JWRN_JPEG_EOF:
      // A single Huffman scan that lacks only its end marker is whole; if not, JWRN_HIT_MARKER follows.
      if (jpeg->output_scan_number == 1 && !jpeg->arith_code && !jpeg_has_multiple_scans(jpeg)) return;
      wasm_throw(IMAGE_MALFORMED);
    case JWRN_ARITH_BAD_CODE:
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_MUST_RESYNC:
      wasm_throw(IMAGE_MALFORMED);
  }
}

static void on_reset(j_common_ptr jpeg) { (void)jpeg; }

// Runs before each row of each scan.
static void on_progress(j_common_ptr common) {
  const j_decompress_ptr jpeg = (j_decompress_ptr)common;
  scan_tally* const tally = (scan_tally*)jpeg->progress;
  if (tally->scans == jpeg->input_scan_number) return;
  if ((tally->scans = jpeg->input_scan_number) > kMostScans) wasm_throw(IMAGE_UNSUPPORTED);
  for (int i = 0; i < jpeg->comps_in_scan; ++i) {
    int* const coefficients = &tally->coefficients[jpeg->cur_comp_info[i]->component_index];
    // DC comes first. It takes a bit for each block, where AC can pass over thousands in two bytes.
    if (jpeg->progressive_mode && jpeg->Ss && !*coefficients) wasm_throw(IMAGE_MALFORMED);
    *coefficients += jpeg->progressive_mode ? jpeg->Se - jpeg->Ss + 1 : DCTSIZE2;
    if (*coefficients > kMostRounds * DCTSIZE2) wasm_throw(IMAGE_UNSUPPORTED);
  }
}

// For a file whose header has just been read.
static bool is_plainly_cut(j_decompress_ptr jpeg) {
  const uint8_t* const data = jpeg->src->next_input_byte;
  const size_t size = jpeg->src->bytes_in_buffer;
  if ((jpeg->arith_code || jpeg_has_multiple_scans(jpeg)) && !has_end_marker(data, size)) return true;
  size_t blocks = 0;
  for (int i = 0; i < jpeg->comps_in_scan; ++i) blocks += jpeg->cur_comp_info[i]->width_in_blocks * jpeg->cur_comp_info[i]->height_in_blocks;
  // No Huffman code is shorter than a bit.
  return !jpeg->arith_code && !scan_has_bytes(data, size, blocks / 8);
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

// Adobe's files store 255 for no ink.
static void show_inks(const picture_writer* picture, uint8_t* pixels, size_t count, bool adobe, bool red_first) {
  for (uint8_t* at = pixels; at < pixels + 4 * count; at += 4) {
    const uint32_t stored = red_first ? load_le32(at) : (uint32_t)at[3] << 24 | load_be32(at) >> 8, inks = adobe ? stored : ~stored;
    store_le32(at, picture->profile.size ? inks_to_pixel(inks) : inks_to_opaque(inks));
  }
}

static void read_pixels(j_decompress_ptr jpeg, picture_writer* picture, bool red_first) {
  while (jpeg->output_scanline < jpeg->output_height) {
    const uint32_t left = jpeg->output_height - jpeg->output_scanline, count = left < kBatchRows ? left : kBatchRows;
    JSAMPROW rows[kBatchRows] = {picture_rows(picture, count)};
    for (uint32_t i = 1; i < count; ++i) rows[i] = rows[i - 1] + (size_t)4 * jpeg->output_width;
    for (uint32_t done = 0; done < count;) done += jpeg_read_scanlines(jpeg, rows + done, count - done);
    if (picture->colours == kImageCmyk) show_inks(picture, rows[0], count * jpeg->output_width, jpeg->saw_Adobe_marker, red_first);
    picture_take(picture, count);
  }
}

static void decode(void* argument) {
  const image_decoding* const d = argument;
  qip_job* const job = d->job;
  struct jpeg_error_mgr errors = {.error_exit = on_error, .emit_message = on_message, .reset_error_mgr = on_reset};
  scan_tally tally = {.manager.progress_monitor = on_progress};
  struct jpeg_decompress_struct jpeg = {.err = &errors, .client_data = argument};
  jpeg_create_decompress(&jpeg);
  jpeg.progress = &tally.manager;
  jpeg_mem_src(&jpeg, job->input, job->input_size);
  jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xffff);
  jpeg_save_markers(&jpeg, JPEG_APP0 + 2, 0xffff);
  jpeg_read_header(&jpeg, TRUE);

  picture_writer picture = {
      .width = jpeg.image_width,
      .height = jpeg.image_height,
      .orientation = orientation_of(&jpeg),
      .colours = jpeg.out_color_space == JCS_CMYK ? kImageCmyk : jpeg.out_color_space == JCS_GRAYSCALE ? kImageGray : kImageRgb,
      .profile = profile_of(&jpeg),
  };
  picture_plan(&picture, d);
  if (jpeg.data_precision != 8) wasm_throw(IMAGE_UNSUPPORTED);
  if (is_plainly_cut(&jpeg)) wasm_throw(IMAGE_MALFORMED);
  if (jpeg.out_color_space != JCS_CMYK) jpeg.out_color_space = d->red_first ? JCS_EXT_RGBA : JCS_EXT_BGRA;
  picture_begin(&picture, picture_halved(&picture, 0));
  jpeg_start_decompress(&jpeg);
  read_pixels(&jpeg, &picture, d->red_first);
  picture_finish(&picture);
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  return image_guard(decode, &IMAGE_DECODING(job, uniforms));
}
