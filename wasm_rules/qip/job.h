// One call of a component. Code that several components share includes this and not qip.h.
#ifndef WASM_RULES_QIP_JOB_H_
#define WASM_RULES_QIP_JOB_H_

#include <stdbool.h>
#include <stdint.h>

typedef struct qip_job {
  const uint8_t* input;
  uint32_t input_size;
  // Aligned to 16 bytes. Holds output_capacity bytes, or the target's `scratch` if that is more.
  uint8_t* output;
  uint32_t output_capacity;

  uint32_t output_size;     // Set this on success.
  uint32_t failure_offset;  // On a rejection, where in the input the cause lies, if that is known.

  bool (*grow_output)(struct qip_job* job, uint64_t size);  // For qip_reserve.
} qip_job;

// A component with `growing = True` has no output until it calls this. `output` then holds `size` bytes, or as many as
// the target declares, and may have moved with its content. It fails only if memory does. In any other component it does nothing.
static inline bool qip_reserve(qip_job* job, uint64_t size) { return !job->grow_output || job->grow_output(job, size); }

#endif
