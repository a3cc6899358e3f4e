// BMP to lossy WebP. With WEBP_OPAQUE, alpha is blended away first.

#include "components/image/bmp/webp_encoder.h"
#include "wasm_rules/qip/qip.h"

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  webp_source source;
  const image_status status = webp_read_bmp(&source, job, IMAGE_LIMITS(uniforms));
  if (status) return status;
  WebPConfig* const config = &source.config;
  config->quality = (float)uniforms->quality;
  config->method = (int)uniforms->method;
  config->use_sharp_yuv = (int)uniforms->sharp_yuv;
  config->low_memory = (int)uniforms->low_memory;

  const uint32_t count = (uint32_t)(source.picture.width * source.picture.height);
#ifdef WEBP_OPAQUE
  image_flatten(source.picture.argb, count, uniforms->background_color_rgb);
#else
  // Method 6 would try every way to compress the alpha plane, at great cost.
  if (config->method == 6 && !image_is_opaque((const uint8_t*)source.picture.argb, count)) config->method = 5;
#endif
  return webp_encode(&source, job);
}
