#include "wasm_rules/native/call.h"

#include <stdatomic.h>
#include <stdio.h>
#include <xmmintrin.h>

#include "wasm_rules/native/fault.h"

// Round to nearest, keep subnormals, raise no signal. A host that links with -ffast-math has another mode.
enum { kWasmFloatMode = 0x1f80 };

struct wasm_native_frame {
  wasm_native_instance* instance;
  unsigned host_float_mode;
  void* escape[5];
};

// A signal handler reads this, and with the other models a first read may allocate.
static _Thread_local wasm_native_frame* volatile running __attribute__((tls_model("initial-exec")));

wasm_native_instance* wasm_native_running(void) { return running ? running->instance : NULL; }

static void enter(wasm_native_frame* frame) {
  frame->host_float_mode = _mm_getcsr();
  _mm_setcsr(kWasmFloatMode);
  running = frame;
}

wasm_native_frame* wasm_native_leave(void) {
  wasm_native_frame* const frame = running;
  running = NULL;
  _mm_setcsr(frame->host_float_mode);
  return frame;
}

void wasm_native_resume(wasm_native_frame* frame) {
  enter(frame);
  if (frame->instance->failure) wasm_native_trap(frame->instance->failure);
}

static bool has_overflowed(const wasm_native_instance* instance) { return instance->module->overflowed && instance->module->overflowed(instance->state); }

// The builtin, since _FORTIFY_SOURCE and the sanitizers take a longjmp between stacks for a defect.
void wasm_native_trap(wasm_native_status status) {
  if (status == WASM_NATIVE_TRAP_OUT_OF_BOUNDS && has_overflowed(running->instance)) status = WASM_NATIVE_TRAP_STACK_OVERFLOW;
  running->instance->failure = status;
  __builtin_longjmp(running->escape, 1);
}

void wasm_native_trap_bad_call(const char* caller) {
  wasm_native_instance* const instance = running->instance;
  snprintf(instance->report, sizeof instance->report, "%s%s%s", wasm_native_describe(WASM_NATIVE_TRAP_INDIRECT_CALL), caller ? ", in " : "", caller ? caller : "");
  wasm_native_trap(WASM_NATIVE_TRAP_INDIRECT_CALL);
}

// Calls thunk(state, values) on a stack that ends at `top`. swapcontext would make two system calls.
void wasm_native_call_on_stack(void* state, wasm_native_value* values, wasm_native_thunk* thunk, void* top);
__asm__(
    ".pushsection .text\n"
    ".type wasm_native_call_on_stack, @function\n"
    "wasm_native_call_on_stack:\n"
    "  .cfi_startproc\n"
    "  push %rbp\n"
    "  mov %rsp, %rbp\n"
    "  .cfi_def_cfa %rbp, 16\n"
    "  .cfi_offset %rbp, -16\n"
    "  mov %rcx, %rsp\n"
    "  call *%rdx\n"
    "  leave\n"
    "  .cfi_def_cfa %rsp, 8\n"
    "  ret\n"
    "  .cfi_endproc\n"
    ".popsection\n");

wasm_native_status wasm_native_run(wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values, bool nested) {
  if (instance->module->guard_pages) wasm_native_catch_faults();
  wasm_native_frame frame = {.instance = instance};
  enter(&frame);
  if (!__builtin_setjmp(frame.escape)) {
    nested ? thunk(instance->state, values) : wasm_native_call_on_stack(instance->state, values, thunk, instance);
  }
  wasm_native_leave();
  return instance->failure;
}

wasm_native_status wasm_native_call(wasm_native_instance* instance, wasm_native_thunk* thunk, wasm_native_value* values) {
  // An import that calls back is on the instance's stack already.
  const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  const bool nested = here > (uintptr_t)instance->mapping && here < (uintptr_t)instance;
  if (!nested && atomic_exchange(&instance->busy, true)) return WASM_NATIVE_BUSY;
  const wasm_native_status status = instance->failure ? WASM_NATIVE_TRAP_EARLIER : instance->module->run(instance, thunk, values, nested);
  if (!nested) atomic_store_explicit(&instance->busy, false, memory_order_release);
  return status;
}
