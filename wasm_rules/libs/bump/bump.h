// The bump allocator defines malloc and its family. Each block follows the last, and free does nothing.
#ifndef WASM_RULES_LIBS_BUMP_BUMP_H_
#define WASM_RULES_LIBS_BUMP_BUMP_H_

#ifdef __cplusplus
extern "C" {
#endif

// Frees every block. Memory that has grown stays, and is used again.
void bump_reset(void);

#ifdef __cplusplus
}
#endif

#endif
