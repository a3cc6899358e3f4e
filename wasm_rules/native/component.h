// The host's side of the QIP contract, for the generated bindings.
#ifndef WASM_RULES_NATIVE_COMPONENT_H_
#define WASM_RULES_NATIVE_COMPONENT_H_

#include "wasm_rules/native/call.h"

typedef struct {
  const char *key, *help;
  char type;  // As for wasm_native_parse.
  wasm_native_value initial, min, max;
  wasm_native_thunk* set;
} wasm_native_uniform;

typedef struct {
  const char* name;
  const char *at_start, *within, *at_end;  // Its meaning, by the offset in the input.
} wasm_native_rejection;

typedef struct {
  const wasm_native_module* module;
  wasm_native_thunk* input_ptr;  // NULL for a generator.
  wasm_native_thunk* render;
  uint32_t input_capacity, output_capacity;
  bool input_utf8, output_utf8;
  uint32_t uniform_count, rejection_count;
  const wasm_native_uniform* uniforms;
  const wasm_native_rejection* rejections;
} wasm_native_component;

// In each of these, `uniforms` has a value for each uniform, and `error` may be NULL.

wasm_native_status wasm_native_check_size(const wasm_native_component* component, uint64_t size, wasm_native_error* error);
wasm_native_status wasm_native_check_uniforms(const wasm_native_component* component, const wasm_native_value* uniforms, wasm_native_error* error);

// Finds the input region. Input that is written there is not copied again.
wasm_native_status wasm_native_input(const wasm_native_component* component, wasm_native_instance* instance, uint8_t** region);

wasm_native_status wasm_native_render_view(const wasm_native_component* component, wasm_native_instance* instance, const void* input, size_t size,
                                           const wasm_native_value* uniforms, wasm_native_view* output, wasm_native_error* error);

// The same in an instance of its own.
wasm_native_status wasm_native_render(const wasm_native_component* component, const void* input, size_t size, const wasm_native_value* uniforms,
                                      wasm_native_buffer* output, wasm_native_error* error);

#endif
