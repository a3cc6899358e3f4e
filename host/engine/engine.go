// Package engine loads any module in wazero and calls it. Package qip builds on it.
package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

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
	return m.provideFunctions(ctx)
}

// largestMemory is the most bytes that an instance can have.
func (m *Module) largestMemory() (size int64) {
	for _, memory := range m.compiled.ExportedMemories() {
		pages, _ := memory.Max()
		size = int64(pages) * wasmbin.PageSize
	}
	return size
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
	host    Host
	memory  api.Module // see Module.memory
	folders *wasi.Folders

	attachment any

	functions   map[string]api.Function // wazero gives each lookup a new stack
	calling     map[string]bool
	callContext context.Context // of the innermost call
	unwinding   *unwinding      // found at the first call, which a constructor may make
	failure     error           // of a call that an import made
}

// Instantiate makes an instance of a module that imports no function. It calls no export.
func (m *Module) Instantiate(ctx context.Context) (*Instance, error) {
	return m.InstantiateWith(ctx, Host{})
}

// InstantiateWith makes an instance whose imports a host serves. It calls no export.
func (m *Module) InstantiateWith(ctx context.Context, host Host) (*Instance, error) {
	instance := &Instance{host: host, callContext: ctx, functions: map[string]api.Function{}, calling: map[string]bool{}}
	if err := instance.start(ctx, m); err != nil {
		instance.Close(ctx)
		return nil, err
	}
	instance.callContext = nil
	return instance, nil
}

func (i *Instance) start(ctx context.Context, m *Module) (err error) {
	defer lazymemory.Recover(&err)
	system := wazero.NewModuleConfig()
	if m.usesWASI {
		if system, err = i.system(); err != nil {
			return err
		}
	}
	ctx = i.serving(lazymemory.With(ctx))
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
	i.Module = module
	made()
	if i.ExportedFunction(wasmbin.StartExport) != nil {
		if _, err := i.Call(ctx, wasmbin.StartExport); err != nil {
			return fmt.Errorf("a constructor failed: %w", err)
		}
	}
	return nil
}

// Close frees the instance's memory.
func (i *Instance) Close(ctx context.Context) error {
	if len(i.calling) > 0 {
		// An import asks, and the call that runs in this memory will close it.
		i.failure = cmp.Or(i.failure, ErrClosed)
		return nil
	}
	if i.folders != nil {
		defer i.folders.Close()
	}
	if i.memory != nil {
		defer i.memory.Close(ctx)
	}
	if i.Module == nil {
		return nil
	}
	return i.Module.Close(ctx)
}

// IsClosed is also true within an import, once a call that it made has failed.
func (i *Instance) IsClosed() bool { return i.failure != nil || i.Module.IsClosed() }

// Trap is a call that did not return. If the module has a name section, the
// message lists the C functions on the stack.
type Trap struct {
	Export string
	Cause  error
}

func (t *Trap) Error() string { return fmt.Sprintf("%s trapped: %v", t.Export, t.Cause) }

func (t *Trap) Unwrap() error { return t.Cause }

// Function finds an exported function.
func (i *Instance) Function(name string) (api.Function, error) {
	// An import that calls back into a running export needs a second stack.
	function := i.functions[name]
	if function == nil || i.calling[name] {
		if function = i.ExportedFunction(name); function == nil {
			return nil, fmt.Errorf("the module exports no function %s", name)
		}
		i.functions[name] = function
	}
	return function, nil
}

// Call calls an export. A trap closes the instance, whose state is then unknown. So does the
// end of the context during the call, and the error is then the context's. Within an import it may be a *Thrown.
func (i *Instance) Call(ctx context.Context, name string, arguments ...uint64) ([]uint64, error) {
	function, err := i.Function(name)
	if err != nil {
		return nil, err
	}
	if want := len(function.Definition().ParamTypes()); want != len(arguments) {
		return nil, fmt.Errorf("%s takes %d arguments, not %d", name, want, len(arguments))
	}
	if i.IsClosed() {
		return nil, fmt.Errorf("cannot call %s: %w", name, ErrClosed)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	nested := len(i.calling) > 0
	outerContext, stillGood, land := i.callContext, i.stopWith(ctx), i.watchThrows(name, nested)
	i.calling[name], i.callContext = true, ctx
	results, err := i.run(i.serving(ctx), function, arguments)
	if i.callContext = outerContext; !nested {
		clear(i.calling)
	}
	err = land(err)
	if thrown, ok := err.(*Thrown); !stillGood() {
		err = fmt.Errorf("%s was stopped: %w", name, ctx.Err())
	} else if ok {
		return nil, thrown
	} else if err != nil {
		err = &Trap{Export: name, Cause: err}
	}
	if err != nil {
		// Within an import, the outer call still runs in this memory, and is the one to close it.
		i.failure = cmp.Or(i.failure, err)
		i.Close(ctx)
		return nil, err
	}
	return results, nil
}
