// The compiler quotes one of these lines when it refuses its keyword.
#pragma clang system_header

#define throw throw  // Set `exceptions = True` on the wasm_module.
#define try try      // Set `exceptions = True` on the wasm_module.
