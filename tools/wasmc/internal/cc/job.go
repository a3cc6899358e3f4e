package cc

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"rules_wasm_c/internal/wasmbin"
	"rules_wasm_c/tools/internal/clangjobs"
	"rules_wasm_c/tools/internal/llvm"
	"rules_wasm_c/tools/wasmc/internal/cli"
)

// The stack of a Linux program. It lies first, so that overflow traps. A later flag of the user's wins.
var linkerDefaults = []string{"--stack-first", "-z", "stack-size=8388608"}

// runner runs clang's jobs, and writes each output as wasmc's other commands do.
type runner struct {
	programs *llvm.LLVM
	inputs   []string // any that name a file are never written over
	scratch  string
}

func (r runner) run(ctx context.Context, job []string) error {
	if job[0] == "wasm-ld" {
		job = slices.Concat(job[:1], linkerDefaults, job[1:])
	}
	rest, output := clangjobs.Job(job).CutOutput()
	if output == "" || output == cli.Standard || filepath.Dir(output) == r.scratch {
		return r.programs.Run(ctx, job)
	}
	if err := cli.CheckOutputs(r.inputs, output); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(r.scratch, "")
	if err != nil {
		return err
	}
	// The name section records the output's base name.
	draft := filepath.Join(folder, filepath.Base(output))
	if err := r.programs.Run(ctx, append(rest, "-o", draft)); err != nil {
		return err
	}
	content, err := os.ReadFile(draft)
	if errors.Is(err, os.ErrNotExist) {
		return nil // A question, such as -Wl,--version.
	} else if err != nil {
		return err
	}
	if lacksMain(content) {
		return errors.New("undefined symbol: main. Define it, or pass -c for an object, or -mexec-model=reactor for a library")
	}
	return cli.Write(output, content)
}

// lacksMain finds the trap that wasm-ld puts in its place, since wasi-libc's reference is weak.
func lacksMain(linked []byte) bool {
	module, err := wasmbin.Parse(linked)
	return err == nil && slices.ContainsFunc(module.Functions, func(f wasmbin.Function) bool { return f.Name == "undefined_weak:main" })
}
