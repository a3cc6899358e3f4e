#include "components/image/bmp/webp_encoder.h"
#include "wasm_rules/qip/qip.h"

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  webp_source source;
  const image_status status = webp_read_bmp(&source, job, IMAGE_LIMITS(uniforms));
  if (status) return status;
  if (!WebPConfigLosslessPreset(&source.config, (int)uniforms->level)) __builtin_trap();
  source.config.exact = 1;
  return webp_encode(&source, job);
}
