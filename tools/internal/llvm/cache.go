package llvm

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"rules_wasm_c/tools/internal/precompiled"
)

// CacheFolder makes the folder in which this user keeps the pinned LLVM, for wasmc and for Bazel.
func CacheFolder() (string, error) {
	user, err := os.UserCacheDir()
	folder := filepath.Join(user, "wasmc", "llvm-"+Pin.SHA256[:16])
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("the compiler needs a cache folder: %w. Set XDG_CACHE_HOME to one that you can write", err)
	}
	return folder, nil
}

// MachineCode returns the file that Load takes. If the cache lacks it, this calls starting, and compiles the pinned module.
func MachineCode(ctx context.Context, module string, starting func()) (string, error) {
	cache, err := CacheFolder()
	if err != nil {
		return "", err
	}
	machine, err := precompiled.Machine()
	if err != nil {
		return "", err
	}
	path := filepath.Join(cache, machine, "llvm.code")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	wasm, err := os.ReadFile(module)
	if err != nil {
		return "", err
	}
	starting()
	return path, precompiled.Write(ctx, wasm, path)
}
