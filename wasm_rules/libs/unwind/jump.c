// setjmp and longjmp, as clang lowers them.

#include "wasm_rules/libs/unwind/flight.h"

// The start of a jmp_buf.
typedef struct {
  void* frame;  // An address that tells one run of a function from the others.
  int label;    // Which of its calls of setjmp.
} target;

void __wasm_setjmp(target* buffer, int label, void* frame) { *buffer = (target){frame, label}; }

// Returns 0 unless the jump is to this frame.
int __wasm_setjmp_test(const target* buffer, void* frame) { return buffer->frame == frame ? buffer->label : 0; }

void emscripten_longjmp(target* buffer, int value) { __unwind_begin(kJump, buffer, value ? value : 1); }
