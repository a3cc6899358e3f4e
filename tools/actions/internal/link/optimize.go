package link

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"rules_wasm_c/internal/wasmbin"
)

// OptimizeRequest describes one run of wasm-opt.
type OptimizeRequest struct {
	Optimizer string // empty if the toolchain has none
	Flags     []string
	Input     string
	Named     string // receives the result with its name section
	Output    string // receives the same code with no custom section
}

// Optimize runs wasm-opt once for both outputs, so that the names fit the shipped code.
func Optimize(request *OptimizeRequest) error {
	run := request.runOptimizer
	if request.Optimizer == "" {
		run = request.skipOptimizer
	}
	if err := run(); err != nil {
		return err
	}
	module, err := readModule(request.Named)
	if err != nil {
		return err
	}
	module.DropCustomSections(func(string) bool { return true })
	return os.WriteFile(request.Output, module.Bytes(), 0o666)
}

func (r *OptimizeRequest) skipOptimizer() error {
	fmt.Fprintf(os.Stderr, "This build has no wasm-opt, so %s is larger and slower, and has no size budget.\n", filepath.Base(r.Output))
	linked, err := os.ReadFile(r.Input)
	if err != nil {
		return err
	}
	return os.WriteFile(r.Named, linked, 0o666)
}

func (r *OptimizeRequest) runOptimizer() error {
	arguments := slices.Concat(
		// The module's own feature list is dropped, so that only the declared one counts.
		[]string{"--mvp-features", "--strip-target-features", "--strip-dwarf", "--strip-producers", "--debuginfo"},
		// wasm_test makes this function fail.
		[]string{"--no-inline=arena_allocate"},
		r.Flags,
		[]string{r.Input, "-o", r.Named})
	// WebAssembly 1.0 can export a mutable global, but wasm-opt counts that as a feature.
	if module, err := readModule(r.Input); err == nil {
		if _, ok := module.Export(wasmbin.ThrownExport); ok {
			arguments = append(arguments, "--enable-mutable-globals")
		}
	}
	if message, err := exec.Command(r.Optimizer, arguments...).CombinedOutput(); err != nil {
		return fmt.Errorf("wasm-opt failed (%w). If it names a feature, allow that in `simd` or `wasm_features`:\n%.2000s", err, message)
	}
	return nil
}
