// Package engine loads any module in wazero and calls it. Package qip builds on it.
package engine

import (
	"context"
	"fmt"
	"reflect"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/core"
	"rules_wasm_c/host/wasi"
	"rules_wasm_c/internal/lazymemory"
	"rules_wasm_c/internal/wasmbin"
)

// Module is compiled code, from which any number of instances can be made.
type Module struct {
	runtime  wazero.Runtime
	cache    wazero.CompilationCache // holds the code, if it is kept on disk too
	compiled wazero.CompiledModule
	memory   wazero.CompiledModule // defines the memory that compiled imports, if any
	usesWASI bool

	largestMemory int64 // in bytes
}

// Compile compiles a module as it is, to compare with Load. A nil config means wazero's default.
func Compile(ctx context.Context, wasm []byte, config wazero.RuntimeConfig) (*Module, error) {
	if config == nil {
		config = wazero.NewRuntimeConfig()
	}
	parsed, err := wasmbin.Parse(wasm)
	if err == nil {
		err = parsed.AvoidWazeroFaults()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load the module: %w", err)
	}
	return compile(ctx, parsed.Bytes(), config)
}

func compile(ctx context.Context, wasm []byte, config wazero.RuntimeConfig) (*Module, error) {
	module := &Module{runtime: wazero.NewRuntimeWithConfig(ctx, config)}
	if err := module.load(ctx, wasm); err != nil {
		module.Close(ctx)
		return nil, fmt.Errorf("cannot load the module: %w", err)
	}
	return module, nil
}

func (m *Module) load(ctx context.Context, wasm []byte) (err error) {
	if m.compiled, err = m.runtime.CompileModule(ctx, wasm); err != nil {
		return err
	}
	if len(m.compiled.ImportedMemories()) > 0 {
		if err := m.provideMemory(ctx, wasm); err != nil {
			return err
		}
	}
	for _, memory := range m.compiled.ExportedMemories() {
		pages, _ := memory.Max()
		m.largestMemory = int64(pages) * core.PageSize
	}
	return m.provideFunctions(ctx)
}

// Close frees the code and every instance.
func (m *Module) Close(ctx context.Context) error {
	if m.cache != nil {
		defer m.cache.Close(ctx)
	}
	return m.runtime.Close(ctx)
}

// Instance is a module with its own memory. It is not safe for concurrent use.
type Instance struct {
	api.Module
	*core.Instance

	host    Host
	memory  api.Module // see Module.memory
	folders *wasi.Folders
	serving context.Context // what wazero passes on to the imports
	linear  api.Memory
	stop    api.MutableGlobal // nil unless the module is from Load
}

// Instantiate makes an instance of a module that imports no function. It calls no export.
func (m *Module) Instantiate(ctx context.Context) (*Instance, error) {
	return m.InstantiateWith(ctx, Host{})
}

// InstantiateWith makes an instance whose imports a host serves. It calls no export.
func (m *Module) InstantiateWith(ctx context.Context, host Host) (*Instance, error) {
	instance := &Instance{host: host}
	instance.Instance = core.NewInstance(ctx, machine{instance})
	instance.serving = context.WithValue(context.Background(), hostKey{}, instance)
	if err := instance.start(ctx, m); err != nil {
		instance.Close(ctx)
		return nil, err
	}
	return instance, nil
}

func (i *Instance) start(ctx context.Context, m *Module) (err error) {
	defer lazymemory.Recover(&err)
	system := wazero.NewModuleConfig()
	if m.usesWASI {
		if system, i.folders, err = i.host.system(i.Instance); err != nil {
			return err
		}
	}
	ctx = context.WithValue(lazymemory.With(ctx), hostKey{}, i)
	if m.memory != nil {
		if ctx, err = i.defineMemory(ctx, m); err != nil {
			return err
		}
	}
	observed, made := i.observed(ctx)
	module, err := m.runtime.InstantiateModule(observed, m.compiled, system.WithName("").WithStartFunctions())
	if err != nil {
		return fmt.Errorf("cannot instantiate the module: %w", err)
	}
	i.adopt(module)
	made()
	return i.Start(ctx)
}

func (i *Instance) adopt(module api.Module) {
	i.Module = module
	i.stop, _ = module.ExportedGlobal(wasmbin.StopExport).(api.MutableGlobal)
	// For a module with no memory, wazero gives a nil pointer in an interface.
	if memory := module.Memory(); !reflect.ValueOf(memory).IsNil() {
		i.linear = memory
	}
}

// Close frees the instance's memory.
func (i *Instance) Close(ctx context.Context) error { return i.Instance.Close(ctx) }

// IsClosed is also true within an import, once a call that it made has failed.
func (i *Instance) IsClosed() bool { return i.Instance.IsClosed() || i.Module.IsClosed() }

// Function finds an exported function.
func (i *Instance) Function(name string) (api.Function, error) {
	if function := i.ExportedFunction(name); function != nil {
		return function, nil
	}
	return nil, fmt.Errorf("the module exports no function %s", name)
}
