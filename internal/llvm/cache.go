package llvm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"rules_wasm_c/internal/precompiled"
	"rules_wasm_c/internal/seal"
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

// Provide calls create to make a folder within the cache, unless it is there and undamaged.
// Of processes that start at once, as under `make -j`, only one does.
func Provide(folder string, create func() error) error {
	if seal.Intact(folder) {
		return nil
	}
	turn, err := os.Create(folder + ".lock")
	if err != nil {
		return err
	}
	defer turn.Close()
	if err := lock(turn); err != nil {
		return err
	}
	if seal.Intact(folder) {
		return nil
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o700); err != nil {
		return err
	}
	if err := create(); err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	return seal.Write(folder)
}

// MachineCode returns the folder that Load takes. If the cache lacks it, this calls starting, and compiles the pinned module.
func MachineCode(ctx context.Context, cache, module string, starting func()) (string, error) {
	machine, err := precompiled.Machine()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, machine)
	return folder, Provide(folder, func() error {
		wasm, err := os.ReadFile(module)
		if err != nil {
			return err
		}
		starting()
		return precompiled.Write(ctx, wasm, folder)
	})
}
