#ifndef WASM_RULES_NATIVE_FAULT_H_
#define WASM_RULES_NATIVE_FAULT_H_

// Makes a fault in the guard pages a trap, for this thread from now on.
void wasm_native_catch_faults(void);

#endif
