// The exports of a QIP Content component, around the adapter's qip_render.

#include "wasm_rules/qip/qip.h"

#ifdef QIP_HAS_ARENA
#include "wasm_rules/libs/arena/arena.h"
#elif defined(QIP_HAS_BUMP)
#include "wasm_rules/libs/bump/bump.h"
#endif

#define GETTER(name, value) \
  uint32_t name(void) { return (uint32_t)(value); }

#define CONTENT_TYPE(side, text)                \
  static const char side##_type[] = text;       \
  GETTER(side##_content_type_ptr, side##_type)  \
  GETTER(side##_content_type_size, sizeof side##_type - 1)

#ifndef QIP_INPUT_CAPACITY
#define QIP_INPUT_CAPACITY 0u
#endif

#ifdef QIP_GROWING
#include <stdlib.h>

#include "wasm_rules/libs/heap/heap.h"

// The host grows memory for the input, and the heap starts where that ends.
#define INPUT __heap_base
#define OUTPUT NULL
static uint32_t input_room, output_room;
uint32_t __wasm_heap_reserved(void) { return input_room; }

static bool grow_output(qip_job* job, uint64_t size) {
  if (size > QIP_OUTPUT_REGION) size = QIP_OUTPUT_REGION;
  if (size <= output_room) return true;
  uint8_t* const output = realloc(job->output, (size_t)size);
  if (!output) return false;
  job->output = output;
  output_room = (uint32_t)size;
  job->output_capacity = size < QIP_OUTPUT_CAPACITY ? (uint32_t)size : QIP_OUTPUT_CAPACITY;
  // The result has 31 bits for the address.
  return !((uintptr_t)output >> 31);
}
#elif defined(QIP_BUFFERS_SIZE)
#include "wasm_rules/libs/heap/heap.h"

// A static buffer passes through the link as zeros, which for a large one takes longer than all the code.
#define INPUT __heap_base
#define OUTPUT (__heap_base + QIP_OUTPUT_OFFSET)
uint32_t __wasm_heap_reserved(void) { return QIP_BUFFERS_SIZE; }
#else
static _Alignas(16) uint8_t INPUT[QIP_INPUT_CAPACITY], OUTPUT[QIP_OUTPUT_REGION];
#endif

#if QIP_INPUT_CAPACITY
GETTER(input_ptr, INPUT)
GETTER(QIP_INPUT_CAPACITY_GETTER, QIP_INPUT_CAPACITY)
#endif
GETTER(QIP_OUTPUT_CAPACITY_GETTER, QIP_OUTPUT_CAPACITY)
GETTER(failure_modes_per_input_offset, QIP_REJECTION_COUNT)

#ifdef QIP_INPUT_TYPE
CONTENT_TYPE(input, QIP_INPUT_TYPE)
#endif
#ifdef QIP_OUTPUT_TYPE
CONTENT_TYPE(output, QIP_OUTPUT_TYPE)
#endif

static qip_uniforms uniforms = QIP_DEFAULT_UNIFORMS;

#define SETTER(key, type, initial, stored) \
  type uniform_set_##key(type value) { return uniforms.key = (stored); }
QIP_UNIFORMS(SETTER)

uint64_t render(uint32_t input_size) {
  if (input_size > QIP_INPUT_CAPACITY) __builtin_trap();
#ifdef QIP_HAS_ARENA
  arena_reset();
#elif defined(QIP_HAS_BUMP)
  bump_reset();
#endif
  qip_job job = {.input = INPUT, .input_size = input_size, .output = OUTPUT, .output_capacity = QIP_OUTPUT_CAPACITY};
#ifdef QIP_GROWING
  input_room = (input_size + 15) & ~15u;
  job.output_capacity = output_room = 0;
  job.grow_output = grow_output;
#endif
  const uint32_t status = (uint32_t)qip_render(&job, &uniforms);
#ifdef QIP_GROWING
  // Our allocators leave a block's bytes alone until they hand it out again.
  const uintptr_t output = (uintptr_t)job.output;
  free(job.output);
#else
  const uintptr_t output = (uintptr_t)OUTPUT;
#endif
  uniforms = (qip_uniforms)QIP_DEFAULT_UNIFORMS;

  // A result that the contract cannot express is a defect of the adapter.
  if (status == QIP_OK) {
    if (job.output_size > QIP_OUTPUT_CAPACITY || output >> 31) __builtin_trap();
    return (uint64_t)output << 32 | job.output_size;
  }
  if (status > QIP_REJECTION_COUNT || job.failure_offset > input_size) __builtin_trap();
  return UINT64_C(1) << 63 | (job.failure_offset * QIP_REJECTION_COUNT + (status - 1));
}
