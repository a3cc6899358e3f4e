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

// Provide calls create, unless a path in the cache folder exists. Of processes that start at once, as under `make -j`, only one does.
func Provide(path string, create func() error) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	turn, err := os.Create(path + ".lock")
	if err != nil {
		return err
	}
	defer turn.Close()
	if err := lock(turn); err != nil {
		return err
	}
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	// What a process that was stopped had begun to write.
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".tmp" {
			os.RemoveAll(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
	return create()
}

// MachineCode returns the file that Load takes. If the cache lacks it, this calls starting, and compiles the pinned module.
func MachineCode(ctx context.Context, cache, module string, starting func()) (string, error) {
	machine, err := precompiled.Machine()
	if err != nil {
		return "", err
	}
	path := filepath.Join(cache, machine, "llvm.code")
	return path, Provide(path, func() error {
		wasm, err := os.ReadFile(module)
		if err != nil {
			return err
		}
		starting()
		return precompiled.Write(ctx, wasm, path)
	})
}
