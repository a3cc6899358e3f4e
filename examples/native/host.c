#include <stdio.h>
#include <string.h>

#include "stats.h"

int main(void) {
  stats_instance* instance;
  if (stats_new(&instance) != WASM_NATIVE_OK) return 1;
  const int32_t samples[] = {2, 4, 9};
  memcpy(stats_memory(instance, stats_address_of_samples(instance), sizeof samples), samples, sizeof samples);

  uint32_t mean;
  if (stats_call_mean(instance, 3, &mean) != WASM_NATIVE_OK || mean != 5) return 1;

  // This reads past the module's memory.
  const wasm_native_status status = stats_call_mean(instance, 1000000, &mean);
  puts(wasm_native_describe(status));
  stats_free(instance);
  return status == WASM_NATIVE_TRAP_OUT_OF_BOUNDS ? 0 : 1;
}
