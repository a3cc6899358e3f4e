// What a caller asks of any decoder, and how a decoder refuses a file.
#ifndef COMPONENTS_SDK_DECODING_H_
#define COMPONENTS_SDK_DECODING_H_

#include "components/sdk/guarded.h"
#include "wasm_rules/qip/job.h"

// The default of the uniform `frame`.
#define IMAGE_NO_FRAME UINT32_MAX

// The size to which the upright picture is fitted. A side of 0 is free.
typedef struct {
  uint32_t width, height;
  bool cover;  // Fill it and crop, where the default is to fit inside it.
} image_box;

typedef struct {
  qip_job* job;
  image_limits limits;
  image_box box;
  uint32_t frame;
  bool red_first;
  bool lenient;  // Take what a browser shows of a cut or slightly damaged file.
  bool still;    // Refuse to lose frames, unless `frame` picks one.
  bool exact;    // Refuse samples that 8 bits cannot hold.
} image_decoding;

// From the uniforms of DECODER in image_component.bzl.
#define IMAGE_DECODING(job, uniforms)                                                                                            \
  ((image_decoding){job, IMAGE_LIMITS(uniforms), {(uniforms)->width, (uniforms)->height, (uniforms)->cover}, (uniforms)->frame, \
                    (uniforms)->rgba, (uniforms)->lenient, (uniforms)->still, (uniforms)->exact})

// A host tells the three kinds of malformed file apart by the offset: 0, the input's length, or any other.

_Noreturn static inline void image_refuse(qip_job* job, image_status status, uint32_t offset) {
  job->failure_offset = offset;
  wasm_throw((int)status);
}

_Noreturn static inline void image_refuse_other_format(qip_job* job) { image_refuse(job, IMAGE_MALFORMED, 0); }

_Noreturn static inline void image_refuse_cut(qip_job* job) { image_refuse(job, IMAGE_MALFORMED, job->input_size); }

// For a file that has its signature.
_Noreturn static inline void image_refuse_damaged(qip_job* job, uint32_t offset) {
  image_refuse(job, IMAGE_MALFORMED, offset < 1 ? 1 : offset < job->input_size ? offset : job->input_size - 1);
}

// Refuses a file that does not have these bytes at `at`: as cut, if it ends before it differs.
static inline void image_require_signature(qip_job* job, uint32_t at, const char* bytes, uint32_t size) {
  for (uint32_t i = 0; i < size; ++i) {
    if (at + i >= job->input_size) image_refuse_cut(job);
    if (job->input[at + i] != (uint8_t)bytes[i]) image_refuse_other_format(job);
  }
}

#endif
