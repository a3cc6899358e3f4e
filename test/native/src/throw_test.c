// A wasm_throw with the host between it and its wasm_try.

#include "test/native/callback.h"
#include "test/native/src/check.h"

typedef enum { kPassOn, kEnd, kPassOnAndCallAgain, kThrowZero } reaction;

static int64_t visit(callback_instance* instance, uint32_t value) {
  const reaction how = *(const reaction*)callback_context(instance);
  uint32_t result = 99;
  const wasm_native_status status = callback_call_check(instance, value, &result);
  if (!status) return result;
  CHECK(status == WASM_NATIVE_THROWN && !wasm_native_is_trap(status) && callback_thrown(instance) == (int32_t)value && result == 99);
  if (how != kEnd) callback_throw(instance, how == kThrowZero ? 0 : callback_thrown(instance));
  if (how == kPassOnAndCallAgain) CHECK(!callback_call_check(instance, 0, &result) && result == 5);
  return 1;
}

// Each throw abandons 1 KiB of a 64 KiB stack, which the host must give back.
static int64_t end_many(callback_instance* instance, uint32_t value) {
  for (int i = 0; i < 1000; ++i) CHECK(callback_call_check(instance, value, NULL) == WASM_NATIVE_THROWN);
  return 2;
}

static void gives(int64_t (*import)(callback_instance*, uint32_t), reaction how, uint32_t value, wasm_native_status status, uint32_t want) {
  callback_instance* instance;
  uint32_t result = 0;
  CHECK(!callback_new(&(callback_imports){&how, import}, &instance));
  CHECK(callback_call_guarded_visit(instance, value, &result) == status && result == want);
  if (!status) CHECK(!callback_call_guarded_visit(instance, value, &result) && result == want);
  callback_free(instance);
}

int main(void) {
  gives(visit, kPassOn, 0, WASM_NATIVE_OK, 1005);
  gives(visit, kPassOn, 7, WASM_NATIVE_OK, 7);
  gives(visit, kEnd, 7, WASM_NATIVE_OK, 1001);
  gives(visit, kPassOnAndCallAgain, 7, WASM_NATIVE_OK, 7);
  gives(visit, kThrowZero, 7, WASM_NATIVE_TRAP_STOPPED, 0);
  gives(end_many, kEnd, 7, WASM_NATIVE_OK, 1002);
}
