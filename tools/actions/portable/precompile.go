package main

import (
	"context"
	"errors"
	"os"

	"rules_wasm_c/internal/llvm"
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
	return os.CopyFS(machineCode, os.DirFS(cached))
}
