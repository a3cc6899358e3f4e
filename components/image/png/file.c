#include "components/image/png/file.h"

#include <string.h>

#include "zlib.h"

uint32_t chunk_crc(const uint8_t* bytes, uint32_t size) { return (uint32_t)crc32(0, bytes, size); }

bool file_has_chunk(const png_file* file, uint32_t at) {
  const uint32_t size = file->decoding->job->input_size;
  return at + kChunkFraming <= size && file_chunk(file, at).size <= size - at - kChunkFraming;
}

void file_refuse_chunk(const png_file* file, uint32_t at) {
  qip_job* const job = file->decoding->job;
  // In a file that has its end, it is the chunk's length that is wrong.
  const bool has_end = job->input_size >= kChunkFraming && chunk_is(file_chunk(file, job->input_size - kChunkFraming), "IEND");
  if (!file_has_chunk(file, at) && !has_end) image_refuse_cut(job);
  image_refuse_damaged(job, at);
}

// While libpng reads, `data_at` is how far it has come.
_Noreturn static void refuse_reading(const png_file* file, uint32_t last_byte) {
  uint32_t at = kFirstChunkAt;
  while (file_has_chunk(file, at) && file_next_chunk(file, at) <= last_byte) at = file_next_chunk(file, at);
  file_refuse_chunk(file, at);
}

static void on_error(png_structp png, png_const_charp message) {
  (void)message;
  const png_file* const file = png_get_error_ptr(png);
  refuse_reading(file, file->data_at - 1);
}

static void read_input(png_structp png, png_bytep to, size_t size) {
  png_file* const file = png_get_io_ptr(png);
  qip_job* const job = file->decoding->job;
  // A picture that is too large is refused as that, whatever follows its header.
  const uint32_t width = png_get_image_width(png, file->info);
  job->failure_offset = kFirstChunkAt + kChunkDataAt;
  if (width) image_require(image_check_size(file->decoding->limits, width, png_get_image_height(png, file->info)));
  if (size > job->input_size - file->data_at) refuse_reading(file, file->data_at);
  memcpy(to, job->input + file->data_at, size);
  file->data_at += (uint32_t)size;
}

__attribute__((noinline)) void file_open(png_file* file, const image_decoding* decoding) {
  image_require_signature(decoding->job, 0, PNG_SIGNATURE, kFirstChunkAt);
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, file, on_error, NULL);
  png_infop info = png_create_info_struct(png);
  *file = (png_file){decoding, png, info, .data_at = 0};
  png_set_read_fn(png, file, read_input);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info(png, info);

  const uint32_t type = png_get_color_type(png, info);
  file->data_at -= kChunkDataAt;
  file->width = png_get_image_width(png, info);
  file->height = png_get_image_height(png, info);
  file->pixel_bits = (uint32_t)png_get_bit_depth(png, info) * png_get_channels(png, info);
  file->is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
  file->is_gray = !(type & PNG_COLOR_MASK_COLOR);
  file->has_alpha = (type & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS);
}
