#include "wasm_rules/qip/qip.h"

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  (void)job;
  if (uniforms->class) __builtin_trap();
  return QIP_REJECT_NO;
}
