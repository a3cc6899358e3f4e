#include <setjmp.h>

#include "wasm_rules/libs/guard/guard.h"
#include "wasm_rules/libs/guard/unwind.h"

static jmp_buf* innermost;
static int thrown;

int wasm_guard_land(void (*work)(void*), void* argument) {
  jmp_buf here;
  jmp_buf* const outer = innermost;
  innermost = &here;
  if (setjmp(here) == 0) {
    work(argument);
    thrown = 0;
  }
  innermost = outer;
  return thrown;
}

void wasm_guard_pass_on(int code) { (void)code; }

void wasm_throw(int code) {
  if (!innermost || !code) __builtin_trap();
  thrown = code;
  longjmp(*innermost, 1);
}
