// A throw with the host between it and its wasm_try: the host's `visit` is meant to call `check`.

#include <stdint.h>

#include "wasm_rules/libs/guard/guard.h"

int64_t visit(int value);

// Throws a value above 0, which abandons a frame of 1 KiB. Any other gives 5.
int check(int value) {
  volatile char frame[1024];
  frame[value & 1023] = 5;
  if (value > 0) wasm_throw(value);
  return frame[value & 1023];
}

static void work(void* value) { *(int*)value = 1000 + (int)visit(*(int*)value); }

// Gives the code of a throw that came through `visit`, or else 1000 more than its result.
int guarded_visit(int value) {
  const int before = value, code = wasm_try(work, &value);
  if (code && value != before) __builtin_trap();  // `work` went on after the throw.
  return code ? code : value;
}
