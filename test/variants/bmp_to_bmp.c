// The BMP reader and writer back to back, so that tests can see the pixels that an encoder gets.

#include <stdlib.h>
#include <string.h>

#include "components/sdk/bmp_reader.h"
#include "components/sdk/bmp_writer.h"
#include "wasm_rules/qip/qip.h"

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  bmp_reader in;
  image_status status = bmp_open(&in, job, IMAGE_LIMITS(uniforms));
  if (status) return status;
  bmp_writer out = {.width = in.width, .height = in.height, .may_have_alpha = true, .profile = in.profile};
  const size_t row_size = 4 * (size_t)in.width;
  uint32_t* const row = malloc(row_size);
  status = row ? bmp_begin(&out, job, IMAGE_LIMITS(uniforms)) : IMAGE_OUT_OF_MEMORY;
  if (!status) {
    for (uint32_t y = 0; y < in.height; ++y) {
      bmp_read_row(&in, y, row);
      memcpy(out.pixels + y * row_size, row, row_size);
    }
    bmp_finish(&out, job);
  }
  free(row);
  bmp_close(&in);
  return status;
}
