#ifndef WASM_RULES_NATIVE_WASI_FOLDERS_H_
#define WASM_RULES_NATIVE_WASI_FOLDERS_H_

// Gives the module the working directory and the folders in WASM_DIRS, or exits.
void open_folders(void);

#endif
