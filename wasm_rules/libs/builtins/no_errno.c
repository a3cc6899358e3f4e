// For an allocator in a module with no libs:c, and so no errno.
void __wasm_set_errno(int error) { (void)error; }
