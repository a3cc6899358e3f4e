// The adapter of every header component, around its format's read_header.

#include "components/sdk/header.h"

#include <string.h>

#include "wasm_rules/qip/qip.h"

_Static_assert(sizeof(header_result) == QIP_OUTPUT_CAPACITY, "the output is one result");

static bool is_side(uint32_t pixels) { return pixels >= 1 && pixels <= INT32_MAX; }

int qip_render(qip_job* job, const qip_uniforms* uniforms) {
  header_reader reader = {job->input, job->input_size, {uniforms->width, uniforms->height, uniforms->frames, uniforms->alpha, (uint64_t)uniforms->notes, 0, 0}};
  read_header(&reader);
  const header_result result = reader.result;
  const bool can_go_on = result.wanted <= QIP_INPUT_CAPACITY && result.skip <= INT64_MAX;
  if (result.wanted ? !can_go_on || (result.width | result.height) > INT32_MAX : !is_side(result.width) || !is_side(result.height)) return QIP_REJECT_MALFORMED;
  memcpy(job->output, &result, sizeof result);
  job->output_size = sizeof result;
  return QIP_OK;
}
