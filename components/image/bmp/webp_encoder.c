#include "components/image/bmp/webp_encoder.h"

#include <string.h>

#include "components/sdk/bmp_reader.h"
#include "components/sdk/guarded.h"

static int append_output(const uint8_t* data, size_t size, const WebPPicture* picture) {
  qip_job* const job = picture->custom_ptr;
  if (size > job->output_capacity - job->output_size) return 0;
  if (size) memmove(job->output + job->output_size, data, size);  // Our kernels keep some of it where the pixels were.
  job->output_size += (uint32_t)size;
  return 1;
}

image_status webp_read_bmp(webp_source* source, qip_job* job, image_limits limits) {
  bmp_reader bmp;
  image_status status = bmp_open(&bmp, job, limits);
  if (status) return status;
  status = image_reserve_encoding(job, bmp.width, bmp.height, bmp.profile);
  uint32_t* const pixels = (uint32_t*)job->output;
  for (uint32_t y = 0; !status && y < bmp.height; ++y) bmp_read_row(&bmp, y, pixels + y * bmp.width);
  bmp_close(&bmp);
  if (status) return status;

  if (!WebPConfigInit(&source->config)) __builtin_trap();
  source->profile = bmp.profile;
  source->picture = (WebPPicture){
      .use_argb = 1,
      .width = (int)bmp.width,
      .height = (int)bmp.height,
      .argb = pixels,
      .argb_stride = (int)bmp.width,
      .writer = append_output,
      .custom_ptr = job,
  };
  return IMAGE_OK;
}

// Makes the file an extended one, whose VP8X chunk is followed by the profile.
static image_status attach_profile(const webp_source* source, qip_job* job) {
  enum { kRiffHeader = 12, kChunkHeader = 8, kVp8xSize = 10, kHead = kRiffHeader + kChunkHeader + kVp8xSize };
  enum { kAlphaFlag = 0x10, kProfileFlag = 0x20 };
  uint8_t* const out = job->output;
  uint8_t* const vp8x = out + kRiffHeader + kChunkHeader;
  const uint8_t kind = out[kRiffHeader + 3];  // The last letter of "VP8 ", "VP8L" or "VP8X".
  const uint8_t alpha = kind == ' ' ? 0 : vp8x[kind == 'L' ? 4 : 0] & kAlphaFlag;

  const uint32_t size = source->profile.size, old_head = kind == 'X' ? kHead : kRiffHeader;
  const uint32_t new_head = kHead + kChunkHeader + size + size % 2, body = job->output_size - old_head;
  if ((uint64_t)new_head + body > job->output_capacity) return IMAGE_OUTPUT_FULL;
  memmove(out + new_head, out + old_head, body);
  job->output_size = new_head + body;

  store_le32(out + 4, job->output_size - kChunkHeader);
  memcpy(out + kRiffHeader, "VP8X", 4);
  store_le32(out + kRiffHeader + 4, kVp8xSize);
  store_le32(vp8x, kProfileFlag | alpha);
  // The sides take three bytes each, so each write covers the last byte of the one before.
  store_le32(vp8x + 4, (uint32_t)source->picture.width - 1);
  store_le32(vp8x + 7, (uint32_t)source->picture.height - 1);
  memcpy(out + kHead, "ICCP", 4);
  store_le32(out + kHead + 4, size);
  out[new_head - 1] = 0;
  memcpy(out + kHead + kChunkHeader, source->profile.data, size);
  return IMAGE_OK;
}

static void encode(void* argument) {
  webp_source* const source = argument;
  WebPConfig* const config = &source->config;
  WebPPicture* const picture = &source->picture;
  if (WebPEncode(config, picture)) return;
  if (picture->error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW) {
    // VP8 has 512 KiB for the modes of all blocks. Where libwebp gives up, spend the least on them.
    ((qip_job*)picture->custom_ptr)->output_size = 0;  // It has written the file's headers by then.
    config->partition_limit = 100;
    config->segments = 1;
    config->method = config->method < 2 ? 2 : config->method;
    if (WebPEncode(config, picture)) return;
  }
  // The settings and the size are valid, so what is left is some limit on memory or on the file.
  const bool memory = picture->error_code == VP8_ENC_ERROR_OUT_OF_MEMORY || picture->error_code == VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY;
  wasm_throw(memory ? IMAGE_OUT_OF_MEMORY : IMAGE_OUTPUT_FULL);
}

image_status webp_encode(webp_source* source, qip_job* job) {
  const image_status status = image_guard(encode, source);
  return status || !source->profile.size ? status : attach_profile(source, job);
}
