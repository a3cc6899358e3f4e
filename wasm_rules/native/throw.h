// A wasm_throw, a longjmp or a C++ exception on its way through the host.
#ifndef WASM_RULES_NATIVE_THROW_H_
#define WASM_RULES_NATIVE_THROW_H_

#include "wasm_rules/native/instance.h"

// The module's two globals before a call.
typedef struct {
  uint32_t thrown, stack;
} wasm_native_entry;

// Call these around each call of the module. The second ends a throw, and gives the call's status.
wasm_native_entry wasm_native_watch_throws(wasm_native_instance* instance);
wasm_native_status wasm_native_land(wasm_native_instance* instance, wasm_native_entry entry, bool nested);

#endif
