#include "wasm_rules/libs/unwind/flag.h"

__asm__("__wasm_thrown:\n"
        ".globl __wasm_thrown\n"
        ".hidden __wasm_thrown\n");
