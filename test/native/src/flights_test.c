// A jump or a C++ exception with the host in between.

#include <string.h>

#include "test/native/flights.h"
#include "test/native/src/check.h"

enum { kException = 1, kJump, kTerminate };

static const char* const kReports[] = {NULL, "uncaught std::out_of_range: too far", "longjmp out of the call", "std::terminate"};

static void visit(flights_instance* instance, uint32_t how) {
  const bool passes_on = *(const bool*)flights_context(instance);
  for (int round = 0; round < (how == kTerminate ? 1 : 2000); ++round) {
    const wasm_native_status status = flights_call_leave(instance, how);
    CHECK(status == (how == kTerminate ? WASM_NATIVE_TRAP_UNCAUGHT : WASM_NATIVE_THROWN) && !strcmp(flights_describe(instance, status), kReports[how]));
  }
  if (passes_on) flights_throw(instance, flights_thrown(instance));
}

int main(void) {
  for (uint32_t how = kException; how <= kTerminate; ++how) {
    bool passes_on = false;
    flights_instance* instance;
    uint32_t result = 99;
    CHECK(!flights_new(&(flights_imports){&passes_on, visit}, &instance));
    if (how == kTerminate) {
      CHECK(flights_call_watched_visit(instance, how, &result) == WASM_NATIVE_TRAP_UNCAUGHT);
    } else {
      CHECK(!flights_call_watched_visit(instance, how, &result) && result == 0);
      passes_on = true;
      CHECK(!flights_call_watched_visit(instance, how, &result) && result == 10 * how);
      CHECK(!flights_call_live_bytes(instance, &result) && result == 0);

      const wasm_native_status status = flights_call_leave(instance, how);
      CHECK(status == WASM_NATIVE_TRAP_UNCAUGHT && wasm_native_is_trap(status) && !strcmp(flights_describe(instance, status), kReports[how]));
    }
    CHECK(flights_call_leave(instance, 0) == WASM_NATIVE_TRAP_EARLIER);
    flights_free(instance);
  }
}
