// Copies its input. A '!' traps, and leaves the instance unfit for use. A '?' overflows the stack.

#include "wasm_rules/qip/qip.h"

static volatile int damaged;

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  if (damaged) return QIP_REJECT_DAMAGED;
  for (uint32_t i = 0; i < job->input_size; ++i) {
    if (job->input[i] == '!') damaged = 1, __builtin_trap();
    if (job->input[i] == '?') *(volatile char*)__builtin_alloca(job->input_size << 20) = 1;
    job->output[job->output_size++] = job->input[i] + uniforms->constructor;
  }
  return QIP_OK;
}
