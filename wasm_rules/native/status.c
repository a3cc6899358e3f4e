#include "wasm_rules/native/instance.h"

const char* wasm_native_describe(wasm_native_status status) {
  switch (status) {
    case WASM_NATIVE_OK: return "no error";
    case WASM_NATIVE_REJECTED: return "the component rejected its input";
    case WASM_NATIVE_INPUT_TOO_LONG: return "the input is past the component's capacity";
    case WASM_NATIVE_INPUT_NOT_UTF8: return "the input is not UTF-8, which the component needs";
    case WASM_NATIVE_BUSY: return "the instance is in another call; give each thread its own";
    case WASM_NATIVE_MISSING_IMPORT: return "an import is NULL; set every field of the imports";
    case WASM_NATIVE_NO_MEMORY: return "the system refused memory or address space; see `ulimit -v`";
    case WASM_NATIVE_TRAP_OUT_OF_BOUNDS: return "trap: an access outside memory";
    case WASM_NATIVE_TRAP_STACK_OVERFLOW: return "trap: stack overflow; raise the module's `stack`, or look for an endless recursion";
    case WASM_NATIVE_TRAP_STACK_EXHAUSTED: return "trap: call stack exhausted, which `stack` does not change; look for an endless recursion";
    case WASM_NATIVE_TRAP_UNREACHABLE: return "trap: unreachable, as from abort or a failed assert";
    case WASM_NATIVE_TRAP_ARITHMETIC: return "trap: a division by zero, or a result that fits no integer";
    case WASM_NATIVE_TRAP_INDIRECT_CALL: return "trap: a call through a function pointer that is null, damaged or of another type";
    case WASM_NATIVE_TRAP_STOPPED: return "trap: an import stopped the instance";
    case WASM_NATIVE_TRAP_BROKEN_CONTRACT: return "trap: the component's result breaks the contract";
    case WASM_NATIVE_TRAP_UNCAUGHT: return "trap: a longjmp or a C++ exception that nothing caught";
    case WASM_NATIVE_TRAP_EARLIER: return "the instance has trapped before; make a new one";
    case WASM_NATIVE_THROWN: return "a wasm_throw, a longjmp or a C++ exception reached the host";
    case WASM_NATIVE_OUT_OF_RANGE: return "an option is out of range";
  }
  return "unknown status";
}

const char* wasm_native_explain(const wasm_native_instance* instance, wasm_native_status status) {
  const bool is_reported = status == WASM_NATIVE_TRAP_INDIRECT_CALL || status == WASM_NATIVE_TRAP_UNCAUGHT || status == WASM_NATIVE_THROWN;
  return is_reported && *instance->report ? instance->report : wasm_native_describe(status);
}
