// A component's adapter as a libFuzzer target. An input is a plain file, which is rendered with the default uniforms,
// and again with uniforms that its last bytes choose.

#include <stddef.h>
#include <stdlib.h>

#include "wasm_rules/qip/qip.h"

static void render(const uint8_t* data, uint32_t size, const qip_uniforms* uniforms) {
  static _Alignas(16) uint8_t output[QIP_OUTPUT_REGION];
  qip_job job = {.input = data, .input_size = size, .output = output, .output_capacity = QIP_OUTPUT_CAPACITY};
  const uint32_t status = (uint32_t)qip_render(&job, uniforms);
  if (status == QIP_OK ? job.output_size > QIP_OUTPUT_CAPACITY : status > QIP_REJECTION_COUNT || job.failure_offset > size) abort();
}

// Most bytes leave a uniform at its default, since one odd setting often ends a render early.
static const uint8_t kValues[] = {0, 1, 1, 2, 5, 9, 24, 100};
enum { kChoices = 3 * sizeof kValues };

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > QIP_INPUT_CAPACITY) return -1;
  qip_uniforms uniforms = QIP_DEFAULT_UNIFORMS;
  render(data, (uint32_t)size, &uniforms);

  size_t unused = size;
#define CHOOSE(key, type, initial, stored)                      \
  if (unused && data[--unused] % kChoices < sizeof kValues) {   \
    const type value = (type)kValues[data[unused] % kChoices];  \
    uniforms.key = (stored);                                    \
  }
  QIP_UNIFORMS(CHOOSE)
  if (unused < size) render(data, (uint32_t)size, &uniforms);
  return 0;
}
