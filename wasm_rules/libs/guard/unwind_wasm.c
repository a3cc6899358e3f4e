// The module's half of wasm_try and wasm_throw; tools/actions/internal/link/unwind.go is the other.
//
// Compiled without LTO and without guard.h: the compiler must go on believing that wasm_throw
// does not return, though here it does, to the test that the link puts after the call.

__asm__(".globaltype __stack_pointer, i32\n"
        ".globaltype __wasm_thrown, i32\n"
        "__wasm_thrown:\n");

#define GET(global, value) __asm__ volatile("global.get " #global "\nlocal.set %0" : "=r"(value) : : "memory")
#define SET(global, value) __asm__ volatile("local.get %0\nglobal.set " #global : : "r"(value) : "memory")

static int depth;

int wasm_try(void (*work)(void*), void* argument) {
  int stack, code;
  GET(__stack_pointer, stack);
  ++depth;
  work(argument);
  --depth;
  // The functions that were left early have not given back their frames.
  SET(__stack_pointer, stack);
  GET(__wasm_thrown, code);
  SET(__wasm_thrown, 0);
  return code;
}

void wasm_throw(int code) {
  if (!depth || !code) __builtin_trap();
  SET(__wasm_thrown, code);
}
