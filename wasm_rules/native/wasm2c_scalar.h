// Changes to the macros of wasm2c's output. The generator includes this between their
// definition and their first use, and defines WASM_NATIVE_STATE as the type of wasm2c's state.

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || __FLT_EVAL_METHOD__ != 0 || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "A module needs strict floating point. Take the fast-math flag out of --per_file_copt, or narrow its pattern."
#endif

// wasm2c reads the memory's address from its state, and so again after each store. See instance.h.
#undef MEM_ADDR
#define MEM_ADDR(memory, address, size) \
  ((u8*)((uintptr_t)(memory) - offsetof(WASM_NATIVE_STATE, w2c_memory) + sizeof(WASM_NATIVE_STATE)) + (address))

// A check, since a guard page would need a signal stack in every thread.
#undef FUNC_PROLOGUE
#define FUNC_PROLOGUE                                                                     \
  {                                                                                       \
    uintptr_t stack_pointer;                                                              \
    __asm__("mov %%rsp, %0" : "=r"(stack_pointer));                                       \
    if (UNLIKELY(stack_pointer + kWasmNativeCallStack < (uintptr_t)instance)) TRAP(EXHAUSTION); \
  }
#undef FUNC_EPILOGUE
#define FUNC_EPILOGUE

// A function whose name is known has a kCaller of its own.
static const char* const kCaller = NULL;
#undef CHECK_CALL_INDIRECT
#define CHECK_CALL_INDIRECT(table, type, index)                                                                 \
  (LIKELY((index) < table.size && table.data[index].func && func_types_eq(type, table.data[index].func_type)) || \
   (wasm_native_trap_bad_call(kCaller), 0))
