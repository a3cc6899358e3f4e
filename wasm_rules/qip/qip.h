// What the adapter of a qip_component implements.
#ifndef WASM_RULES_QIP_QIP_H_
#define WASM_RULES_QIP_QIP_H_

#include "qip_declaration.h"
#include "wasm_rules/qip/job.h"

// A field for each key of the target's `uniforms`.
typedef struct {
#define QIP_FIELD(key, type, initial, stored) type key;
  QIP_UNIFORMS(QIP_FIELD)
  char never_empty_;
} qip_uniforms;

#define QIP_DEFAULT(key, type, initial, stored) .key = initial,
#define QIP_DEFAULT_UNIFORMS {QIP_UNIFORMS(QIP_DEFAULT).never_empty_ = 0}

// Returns QIP_OK, or QIP_REJECT_<MODE> for a key of the target's `rejections`.
#ifdef __cplusplus
extern "C"
#endif
int qip_render(qip_job* job, const qip_uniforms* uniforms);

#endif
