#include <errno.h>

// For the allocators. This archive comes before that of libs:builtins, whose version does nothing.
void __wasm_set_errno(int error) { errno = error; }
