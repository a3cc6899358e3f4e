#include "components/sdk/image.h"
#include "wasm_rules/qip/qip.h"

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  (void)job, (void)uniforms;
  return IMAGE_UNSUPPORTED;
}
