// A faulty adapter: it gives its whole input region, however short the input.

#include "wasm_rules/qip/qip.h"

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  (void)uniforms;
  __builtin_memcpy(job->output, job->input, QIP_INPUT_CAPACITY);
  job->output_size = QIP_INPUT_CAPACITY;
  return QIP_OK;
}
