// The global that is set while a throw, a jump or an exception is on its way up. The link adds a test
// of it after each call that can lead to one; tools/actions/internal/link/unwind.go is that half.
#ifndef WASM_RULES_LIBS_UNWIND_FLAG_H_
#define WASM_RULES_LIBS_UNWIND_FLAG_H_

__asm__(".globaltype __stack_pointer, i32\n"
        ".globaltype __wasm_thrown, i32\n");

#define GET(global, value) __asm__ volatile("global.get " #global "\nlocal.set %0" : "=r"(value) : : "memory")
#define SET(global, value) __asm__ volatile("local.get %0\nglobal.set " #global : : "r"(value) : "memory")

#endif
