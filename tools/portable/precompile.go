package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/tools/internal/llvm"
)

// precompile copies the machine code from the user's cache, so that actions have it as a declared input.
func precompile(ctx context.Context, machineCode, _ string, arguments []string) error {
	if len(arguments) != 1 {
		return errors.New("usage: precompile LLVM.wasm")
	}
	cache, err := llvm.CacheFolder()
	if err != nil {
		return err
	}
	cached, err := llvm.MachineCode(ctx, cache, arguments[0], func() {})
	if err != nil {
		return err
	}
	content, err := os.ReadFile(cached)
	if err != nil {
		return err
	}
	if err := atomicfile.Replace(machineCode, content); err != nil {
		return err
	}
	// The first load writes to the folder, which actions cannot.
	if _, err := llvm.Load(ctx, machineCode, llvm.Guest{}); err != nil {
		return fmt.Errorf("%w. Delete %s", err, filepath.Dir(cached))
	}
	return nil
}
