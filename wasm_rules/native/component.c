#include "wasm_rules/native/component.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wasm_rules/native/utf8.h"

static wasm_native_status report_as(wasm_native_status status, const char* message, wasm_native_error* error) {
  if (error) {
    *error = (wasm_native_error){0};
    strncat(error->message, message, sizeof error->message - 1);
  }
  return status;
}

static wasm_native_status report(wasm_native_status status, wasm_native_error* error) { return report_as(status, wasm_native_describe(status), error); }

static wasm_native_status broken_contract(wasm_native_instance* instance) { return instance->failure = WASM_NATIVE_TRAP_BROKEN_CONTRACT; }

static wasm_native_status report_rejection(const wasm_native_component* component, wasm_native_instance* instance, uint32_t detail, size_t size,
                                           wasm_native_error* error) {
  const uint32_t count = component->rejection_count;
  if (!count || detail / count > size) return report(broken_contract(instance), error);
  if (error) {
    const wasm_native_rejection* const mode = &component->rejections[detail % count];
    *error = (wasm_native_error){.rejection = (int)(detail % count) + 1, .rejection_name = mode->name, .offset = detail / count};
    const char* const meaning = error->offset == size ? mode->at_end : error->offset ? mode->within : mode->at_start;
    snprintf(error->message, sizeof error->message, "rejected as %s at byte %" PRIu32 ": %s", mode->name, error->offset, meaning);
  }
  return WASM_NATIVE_REJECTED;
}

wasm_native_status wasm_native_check_size(const wasm_native_component* component, uint64_t size, wasm_native_error* error) {
  if (size <= component->input_capacity) return WASM_NATIVE_OK;
  if (error) {
    *error = (wasm_native_error){0};
    snprintf(error->message, sizeof error->message, "the input is %" PRIu64 " bytes, but the component takes at most %" PRIu32, size,
             component->input_capacity);
  }
  return WASM_NATIVE_INPUT_TOO_LONG;
}

// A NaN is in no range.
static bool in_range(const wasm_native_uniform* uniform, wasm_native_value value) {
#define WITHIN(member) (value.member >= uniform->min.member && value.member <= uniform->max.member)
  return uniform->type == 'i' ? WITHIN(i32) : uniform->type == 'I' ? WITHIN(i64) : uniform->type == 'f' ? WITHIN(f32) : WITHIN(f64);
}

wasm_native_status wasm_native_check_uniforms(const wasm_native_component* component, const wasm_native_value* uniforms, wasm_native_error* error) {
  for (uint32_t i = 0; i < component->uniform_count; ++i) {
    const wasm_native_uniform* const uniform = &component->uniforms[i];
    if (in_range(uniform, uniforms[i])) continue;
    if (error) {
      *error = (wasm_native_error){0};
      snprintf(error->message, sizeof error->message, "%s is out of range: it is an %s", uniform->key, uniform->help);
    }
    return WASM_NATIVE_OUT_OF_RANGE;
  }
  return WASM_NATIVE_OK;
}

wasm_native_status wasm_native_input(const wasm_native_component* component, wasm_native_instance* instance, uint8_t** region) {
  wasm_native_value address = {0};
  const wasm_native_status status = component->input_ptr ? wasm_native_call(instance, component->input_ptr, &address) : WASM_NATIVE_OK;
  if (status) return status;
  *region = wasm_native_memory(instance, address.i32, component->input_capacity);
  return *region ? WASM_NATIVE_OK : broken_contract(instance);
}

wasm_native_status wasm_native_render_view(const wasm_native_component* component, wasm_native_instance* instance, const void* input, size_t size,
                                           const wasm_native_value* uniforms, wasm_native_view* output, wasm_native_error* error) {
  *output = (wasm_native_view){0};
  wasm_native_status status = wasm_native_check_size(component, size, error);
  if (!status) status = wasm_native_check_uniforms(component, uniforms, error);
  if (status) return status;
  if (component->input_utf8 && !wasm_native_is_utf8(input, size)) return report(WASM_NATIVE_INPUT_NOT_UTF8, error);

  uint8_t* region;
  status = wasm_native_input(component, instance, &region);
  for (uint32_t i = 0; !status && i < component->uniform_count; ++i) {
    wasm_native_value value = uniforms[i];
    status = wasm_native_call(instance, component->uniforms[i].set, &value);
  }
  if (status) return report(status, error);
  if (size && input != region) memmove(region, input, size);
  // A component that reads past its input must not find an earlier one there.
  if (instance->input_size > size) memset(region + size, 0, instance->input_size - size);
  instance->input_size = (uint32_t)size;

  wasm_native_value result = {.i32 = (uint32_t)size};
  status = wasm_native_call(instance, component->render, &result);
  if (status) return report_as(status, wasm_native_explain(instance, status), error);
  const uint32_t low = (uint32_t)result.i64;
  if (result.i64 < 0) return report_rejection(component, instance, low, size, error);
  const uint8_t* const data = wasm_native_memory(instance, (uint32_t)(result.i64 >> 32), low);
  if (!data || low > component->output_capacity) return report(broken_contract(instance), error);
  *output = (wasm_native_view){data, low};
  return report(WASM_NATIVE_OK, error);
}

wasm_native_status wasm_native_render(const wasm_native_component* component, const void* input, size_t size, const wasm_native_value* uniforms,
                                      wasm_native_buffer* output, wasm_native_error* error) {
  *output = (wasm_native_buffer){0};
  wasm_native_instance* instance;
  wasm_native_status status = wasm_native_new(component->module, NULL, &instance);
  if (status) return report(status, error);
  wasm_native_view view;
  status = wasm_native_render_view(component, instance, input, size, uniforms, &view, error);
  if (!status) {
    uint8_t* const copy = malloc(view.size + 1);  // Never 0, for which malloc may give NULL.
    if (copy) {
      *output = (wasm_native_buffer){memcpy(copy, view.data, view.size), view.size};
    } else {
      status = report(WASM_NATIVE_NO_MEMORY, error);
    }
  }
  wasm_native_free(instance);
  return status;
}
