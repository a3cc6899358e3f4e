#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "wasm_rules/native/program/common.h"
#include "wasm_rules/native/program/program.h"

static int print_help(const wasm_native_component* component) {
  printf("usage: %s [-u KEY=VALUE]... %s>OUTPUT\n", program_invocation_short_name, component->input_ptr ? "<INPUT " : "");
  for (uint32_t i = 0; i < component->uniform_count; ++i) printf("  -u %s: %s\n", component->uniforms[i].key, component->uniforms[i].help);
  return wasm_native_finish();
}

static void set_uniform(const wasm_native_component* component, const char* setting, wasm_native_value* values) {
  const size_t length = strcspn(setting, "=");
  if (!setting[length]) wasm_native_fail(kExitUsage, "-u needs KEY=VALUE, but has \"%s\"", setting);
  for (uint32_t i = 0; i < component->uniform_count; ++i) {
    const wasm_native_uniform* const uniform = &component->uniforms[i];
    if (!strncmp(uniform->key, setting, length) && !uniform->key[length]) {
      values[i] = wasm_native_parse(setting + length + 1, uniform->type);
      return;
    }
  }
  wasm_native_fail(kExitUsage, "there is no uniform \"%.*s\"; --help lists them", (int)length, setting);
}

// Reads what fits, and counts the rest for the message.
static uint64_t read_input(uint8_t* region, uint32_t capacity) {
  static uint8_t excess[64 << 10];
  for (uint64_t size = 0; size <= UINT32_MAX;) {
    const ssize_t count = size < capacity ? read(STDIN_FILENO, region + size, capacity - size) : read(STDIN_FILENO, excess, sizeof excess);
    if (!count) return size;
    if (count < 0) wasm_native_fail(kExitFailure, "cannot read the input: %m");
    size += (uint64_t)count;
  }
  wasm_native_fail(kExitFailure, "the input is 4 GiB or more, but the component takes at most %u bytes", capacity);
}

int wasm_native_component_main(const wasm_native_component* component, int argc, char** argv) {
  wasm_native_value uniforms[component->uniform_count + 1];
  for (uint32_t i = 0; i < component->uniform_count; ++i) uniforms[i] = component->uniforms[i].initial;
  for (int i = 1; i < argc; ++i) {
    if (wasm_native_asks_for_help(argv[i])) return print_help(component);
    if (strcmp(argv[i], "-u")) wasm_native_fail(kExitUsage, "unknown argument \"%s\". The input is standard input; see --help", argv[i]);
    set_uniform(component, ++i < argc ? argv[i] : "", uniforms);
  }
  wasm_native_error error;
  if (wasm_native_check_uniforms(component, uniforms, &error)) wasm_native_fail(kExitUsage, "%s", error.message);
  if (!component->output_utf8 && isatty(STDOUT_FILENO)) wasm_native_fail(kExitUsage, "the output is binary; send it to a file or a pipe");

  wasm_native_instance* instance;
  uint8_t* input;
  wasm_native_require(wasm_native_new(component->module, NULL, &instance), NULL);
  wasm_native_require(wasm_native_input(component, instance, &input), NULL);
  const size_t size = component->input_ptr ? read_input(input, component->input_capacity) : 0;

  wasm_native_view output;
  wasm_native_require(wasm_native_render_view(component, instance, input, size, uniforms, &output, &error), &error);
  fwrite(output.data, 1, output.size, stdout);
  return wasm_native_finish();
}
