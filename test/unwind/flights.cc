// A jump or an exception with the host in between: the host's `visit` is meant to call `leave`.

#include <setjmp.h>

#include <stdexcept>

#include "wasm_rules/libs/arena/arena.h"

static jmp_buf target;

extern "C" {

void visit(int how);

// Abandons a frame of 1 KiB: by an exception for 1, by a jump for 2, and by std::terminate for 3.
void leave(int how) {
  volatile char frame[1024];
  frame[how] = 0;
  if (how == 1) throw std::out_of_range("too far");
  if (how == 2) longjmp(target, 20 + frame[how]);
  if (how == 3) std::terminate();
}

// Gives 10 for that exception, 20 for that jump, and 0 if `visit` returns.
int watched_visit(int how) {
  if (setjmp(target) == 20) return 20;
  try {
    visit(how);
  } catch (const std::logic_error&) {
    return 10;
  }
  return 0;
}

int live_bytes() { return (int)arena_live_bytes(); }
}
