// Package precompiled starts a very large module quickly, from a file of its machine code.
//
// With its own cache, wazero validates all the code again at each start and copies all the
// machine code. Here it loads only the module's outline, and the real machine code is mapped in its place.
// That takes private fields of one version of wazero. Any other uses its own cache.
package precompiled

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"rules_wasm_c/internal/atomicfile"
	"rules_wasm_c/internal/wasmbin"
)

// A folder has one of these, and wazero's own cache.
const (
	imageFile  = "module.code"
	moduleFile = "module.wasm" // for any wazero but the one that wazero.go knows
)

// Write compiles a module for this machine, into a folder. The module must not use ref.func, since the outline renumbers functions.
func Write(ctx context.Context, wasm []byte, folder string) error {
	module, err := wasmbin.Parse(wasm)
	if err == nil {
		err = module.AvoidWazeroFaults()
	}
	if err != nil {
		return err
	}
	ctx = experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0))
	if canMapCode() {
		err = writeImage(ctx, module, filepath.Join(folder, imageFile))
	} else {
		err = atomicfile.Replace(filepath.Join(folder, moduleFile), module.Bytes())
	}
	if err != nil {
		return err
	}
	// The first load fills wazero's cache, so that later ones only read.
	_, _, err = Load(ctx, folder)
	return err
}

func writeImage(ctx context.Context, module *wasmbin.Module, path string) error {
	outline, kept, err := module.Outline()
	if err != nil {
		return err
	}
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler())
	defer engine.Close(ctx)
	compiled, err := engine.CompileModule(ctx, module.Bytes())
	if err != nil {
		return err
	}
	code, err := codeOf(compiled)
	if err != nil {
		return err
	}
	file := image{code: *code.bytes, outline: outline}
	for _, place := range kept {
		file.offsets = append(file.offsets, (*code.offsets)[place])
	}
	if file.machine, err = thisMachine(); err != nil {
		return err
	}
	return atomicfile.Replace(path, file.encode())
}

// Load reads what Write wrote, into a new runtime. That code runs unchecked, so only this user may be able to write the folder.
func Load(ctx context.Context, folder string) (wazero.Runtime, wazero.CompiledModule, error) {
	cache, err := wazero.NewCompilationCacheWithDir(folder)
	if err != nil {
		return nil, nil, err
	}
	engine := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler().WithCompilationCache(cache))
	if !canMapCode() {
		wasm, err := os.ReadFile(filepath.Join(folder, moduleFile))
		if err != nil {
			return nil, nil, err
		}
		compiled, err := engine.CompileModule(ctx, wasm)
		return engine, compiled, err
	}
	file, err := readImage(filepath.Join(folder, imageFile))
	if err != nil {
		return nil, nil, err
	}
	compiled, err := engine.CompileModule(ctx, file.outline)
	if err != nil {
		return nil, nil, err
	}
	code, err := codeOf(compiled)
	if err != nil {
		return nil, nil, err
	}
	if len(*code.offsets) != len(file.offsets) {
		return nil, nil, errDamaged
	}
	runtime.SetFinalizer(code.owner, nil) // The mapping lasts as long as the process.
	*code.bytes, *code.offsets = file.code, file.offsets
	return engine, compiled, nil
}

func readImage(path string) (*image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() == 0 {
		return nil, errDamaged
	}
	data, err := mapExecutable(file, int(info.Size()))
	if err != nil {
		return nil, fmt.Errorf("cannot run code from that file system: %w", err)
	}
	decoded, err := decodeImage(data)
	if err != nil {
		return nil, err
	}
	machine, err := thisMachine()
	if err == nil && machine != decoded.machine {
		err = errors.New("the machine code is for another processor, or another wazero")
	}
	return decoded, err
}
