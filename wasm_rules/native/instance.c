#define _GNU_SOURCE
#include "wasm_rules/native/instance.h"

#include <string.h>
#include <sys/mman.h>

#include "wasm_rules/native/call.h"

enum {
  kPage = 64 << 10,
  // Beyond the limit that the module's functions check: for the last of them, imports and signal handlers.
  kStackReserve = 1 << 20,
};

// An access is at a 32-bit address plus a 32-bit offset.
static const size_t kReach = ((size_t)2 << 32) + kPage;

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

wasm_native_status wasm_native_new(const wasm_native_module* module, const void* imports, wasm_native_instance** result) {
  *result = NULL;
  const size_t header = round_up(sizeof(wasm_native_instance) + module->imports_size + module->state_size, 64);
  const size_t below = kStackReserve + kWasmNativeCallStack + round_up(header, kPage);
  const size_t size = kPage + below + (module->guard_pages ? kReach : module->max_memory);
  uint8_t* const mapping = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) return WASM_NATIVE_NO_MEMORY;
  if (mprotect(mapping + kPage, below, PROT_READ | PROT_WRITE)) {
    munmap(mapping, size);
    return WASM_NATIVE_NO_MEMORY;
  }

  uint8_t* const memory = mapping + kPage + below;
  wasm_native_instance* const instance = (wasm_native_instance*)(memory - header);
  *instance = (wasm_native_instance){.module = module, .state = memory - module->state_size, .mapping = mapping, .memory = memory, .end = mapping + size};
  if (module->imports_size) memcpy(instance->imports, imports, module->imports_size);

  const wasm_native_status status = wasm_native_call(instance, module->instantiate, NULL);
  if (status) {
    wasm_native_free(instance);
  } else {
    *result = instance;
  }
  return status;
}

void wasm_native_free(wasm_native_instance* instance) {
  if (!instance) return;
  instance->module->release(instance->state, NULL);
  munmap(instance->mapping, (size_t)(instance->end - instance->mapping));
}

void* wasm_native_memory(wasm_native_instance* instance, uint32_t address, size_t size) {
  return address <= instance->memory_size && size <= instance->memory_size - address ? instance->memory + address : NULL;
}
