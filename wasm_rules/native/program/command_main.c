#include "wasm_rules/native/program/common.h"
#include "wasm_rules/native/program/program.h"

int wasm_native_command_main(const wasm_native_module* module, const void* imports, wasm_native_thunk* entry) {
  wasm_native_instance* instance;
  wasm_native_value values[2] = {{0}, {0}};
  wasm_native_require(wasm_native_new(module, imports, &instance), NULL);
  wasm_native_call_or_fail(instance, entry, values);
  return (int)values[0].i32;
}
