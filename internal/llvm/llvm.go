// Package llvm runs clang, wasm-ld, llvm-ar and llvm-nm, which are one WASI module, in wazero.
package llvm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"rules_wasm_c/internal/lazymemory"
	"rules_wasm_c/internal/precompiled"
	"rules_wasm_c/internal/wasmbin"
)

// Guest is all that the programs can see.
type Guest struct {
	System wazero.ModuleConfig // files, clocks, variables, and standard input and output
	Stderr io.Writer
	Cwd    string // a path among those files
}

// LLVM is the module, ready to start any number of times.
type LLVM struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
	guest   Guest
}

// ExitCode is the failure of a program that has said what went wrong.
type ExitCode int

func (c ExitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Load takes the folder of MachineCode, or a copy.
func Load(ctx context.Context, machineCode string, guest Guest) (*LLVM, error) {
	runtime, module, err := precompiled.Load(ctx, machineCode)
	if err != nil {
		return nil, fmt.Errorf("cannot start the compiler from %s: %w", machineCode, err)
	}
	_, err = wasi_snapshot_preview1.Instantiate(ctx, runtime)
	return &LLVM{runtime, module, guest}, err
}

// Run runs a program, such as "wasm-ld", in a new instance. The program can start no other; see Clang.
func (l *LLVM) Run(ctx context.Context, command []string) error {
	return l.run(ctx, l.guest.System.WithStderr(l.guest.Stderr), command)
}

func (l *LLVM) run(ctx context.Context, system wazero.ModuleConfig, command []string) (err error) {
	defer lazymemory.Recover(&err)
	instance, err := l.runtime.InstantiateModule(lazymemory.With(ctx), l.module,
		system.WithName("").WithStartFunctions().WithArgs(append([]string{"llvm"}, command...)...))
	if err != nil {
		return fmt.Errorf("cannot start %s: %w", command[0], err)
	}
	defer instance.Close(ctx)
	setCwd(instance.Memory(), l.guest.Cwd)
	_, err = instance.ExportedFunction("_start").Call(ctx)
	if exit := new(sys.ExitError); errors.As(err, &exit) {
		if exit.ExitCode() == 0 {
			return nil
		}
		return ExitCode(exit.ExitCode())
	} else if err != nil {
		// The rest is a stack trace with no names.
		trap, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "wasm error: "), "\n")
		return fmt.Errorf("%s crashed inside WebAssembly (%s). It has 4 GiB of memory and 8 MiB of stack. "+
			"If the input needs more, split it, or use a native compiler", command[0], trap)
	}
	return nil
}

// setCwd does what WASI has no way to ask for. The path gets a page of its own, which malloc passes over.
func setCwd(memory api.Memory, path string) {
	page, _ := memory.Grow(1)
	memory.WriteString(page*wasmbin.PageSize, path)
	memory.WriteUint32Le(Pin.CwdAddress, page*wasmbin.PageSize)
}
