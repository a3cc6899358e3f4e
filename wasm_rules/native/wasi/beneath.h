// Opens paths that cannot leave a folder, whether by "..", a leading "/" or a symbolic link. The kernel sees to that.
#ifndef WASM_RULES_NATIVE_WASI_BENEATH_H_
#define WASM_RULES_NATIVE_WASI_BENEATH_H_

// As openat. A path that leads out gives EPERM.
int open_beneath(int folder, const char* path, int flags);

// Opens the folder that holds a path's last name, and finds that name. It is for the
// calls that make, remove and move a name, which follow no link there and refuse "..".
int open_parent_beneath(int folder, char* path, const char** name);

#endif
