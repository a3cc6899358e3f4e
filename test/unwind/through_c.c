// C frames for an exception to pass.

#include <setjmp.h>

// Returns 1 if `work` returns, and 2 if it jumps.
int call_under_setjmp(void (*work)(jmp_buf)) {
  jmp_buf target;
  if (setjmp(target)) return 2;
  work(target);
  return 1;
}

void jump_to(jmp_buf target) { longjmp(target, 1); }
