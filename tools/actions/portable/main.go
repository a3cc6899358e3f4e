// Command portable is each program of the portable toolchain: clang, wasm-ld, llvm-ar
// or llvm-nm, by the name of the link that starts it. See docs/portable.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"rules_wasm_c/internal/llvm"
)

// machineCode lies beside the links.
const machineCode = "machine_code"

// crashed is not 1, which a config probe would take for the compiler's "no".
const crashed = 70

func main() {
	ctx := context.Background()
	folder, name := filepath.Split(os.Args[0])
	run := runProgram
	if name == "precompile" {
		run = precompile
	}
	var code llvm.ExitCode
	if err := run(ctx, filepath.Join(folder, machineCode), name, os.Args[1:]); err != nil && !errors.As(err, &code) {
		fmt.Fprintln(os.Stderr, "portable toolchain:", err)
		code = crashed
	}
	os.Exit(int(code))
}

func runProgram(ctx context.Context, machineCode, name string, arguments []string) error {
	scratch, err := os.MkdirTemp("", "portable")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	guest, err := actionGuest(scratch)
	if err != nil {
		return err
	}
	programs, err := llvm.Load(ctx, machineCode, guest)
	if err != nil {
		return fmt.Errorf("%w. Run `bazel clean`", err)
	}
	if name == "clang" {
		return programs.Clang(ctx, arguments, programs.Run)
	}
	return programs.Run(ctx, append([]string{name}, arguments...))
}
