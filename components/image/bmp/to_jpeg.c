#include <string.h>

#include "components/kernels/mozjpeg/write_image.h"
#include "components/sdk/bmp_reader.h"
#include "components/sdk/guarded.h"
#include "wasm_rules/qip/qip.h"

typedef struct {
  qip_job* job;
  const qip_uniforms* uniforms;
  bmp_reader bmp;
} encoding;

// The settings and the size are valid, so MozJPEG has only its own limits on memory to report.
static void on_error(j_common_ptr jpeg) {
  (void)jpeg;
  wasm_throw(IMAGE_OUT_OF_MEMORY);
}

static void on_message(j_common_ptr jpeg, int level) { (void)jpeg, (void)level; }

static void on_reset(j_common_ptr jpeg) { (void)jpeg; }

static void on_start_or_end(j_compress_ptr jpeg) { (void)jpeg; }

static boolean on_full(j_compress_ptr jpeg) {
  (void)jpeg;
  wasm_throw(IMAGE_OUTPUT_FULL);
}

// The ICC specification spreads a profile over numbered APP2 markers.
static void write_profile(j_compress_ptr jpeg, image_profile profile) {
  static const char kTag[] = "ICC_PROFILE";
  enum { kHeader = sizeof kTag + 2, kPiece = 65533 - kHeader };
  const uint32_t count = (profile.size + kPiece - 1) / kPiece;
  if (count > 255) wasm_throw(IMAGE_OUTPUT_FULL);
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t size = i + 1 < count ? kPiece : profile.size - i * kPiece;
    uint8_t* const marker = wasm_guard_malloc(kHeader + size);
    memcpy(marker, kTag, sizeof kTag);
    marker[sizeof kTag] = (uint8_t)(i + 1);
    marker[sizeof kTag + 1] = (uint8_t)count;
    memcpy(marker + kHeader, profile.data + i * kPiece, size);
    jpeg_write_marker(jpeg, JPEG_APP0 + 2, marker, kHeader + size);
    wasm_guard_free(marker);
  }
}

static void configure(j_compress_ptr jpeg, const qip_uniforms* uniforms) {
  jpeg->in_color_space = JCS_EXT_BGRX;
  jpeg->input_components = 4;
  jpeg_set_defaults(jpeg);
  jpeg_set_quality(jpeg, (int)uniforms->quality, TRUE);
  jpeg->comp_info[0].h_samp_factor = uniforms->subsample >= 1 ? 2 : 1;
  jpeg->comp_info[0].v_samp_factor = uniforms->subsample == 2 ? 2 : 1;
  if (!uniforms->progressive) {
    jpeg->scan_info = NULL;
    jpeg->num_scans = 0;
    jpeg_c_set_bool_param(jpeg, JBOOLEAN_OPTIMIZE_SCANS, FALSE);
  }
}

static void read_row(const void* source, uint32_t y, uint32_t* pixels) {
  const encoding* const e = source;
  bmp_read_row(&e->bmp, y, pixels);
  image_flatten(pixels, e->bmp.width, e->uniforms->background_color_rgb);
}

static void encode(void* argument) {
  const encoding* const e = argument;
  struct jpeg_error_mgr errors = {.error_exit = on_error, .emit_message = on_message, .reset_error_mgr = on_reset};
  struct jpeg_destination_mgr output = {e->job->output, e->job->output_capacity, on_start_or_end, on_full, on_start_or_end};
  struct jpeg_compress_struct jpeg = {.err = &errors};
  jpeg_create_compress(&jpeg);
  jpeg.dest = &output;
  jpeg.image_width = e->bmp.width;
  jpeg.image_height = e->bmp.height;
  configure(&jpeg, e->uniforms);

  jpeg_start_compress(&jpeg, TRUE);
  write_profile(&jpeg, e->bmp.profile);
  jpeg_write_image(&jpeg, read_row, e);
  e->job->output_size = e->job->output_capacity - (uint32_t)output.free_in_buffer;
}

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  encoding e = {.job = job, .uniforms = uniforms};
  image_status status = bmp_open(&e.bmp, job, IMAGE_LIMITS(uniforms));
  if (status) return status;
  status = image_reserve_encoding(job, e.bmp.width, e.bmp.height, e.bmp.profile);
  if (!status) status = image_guard(encode, &e);
  bmp_close(&e.bmp);
  return status;
}
