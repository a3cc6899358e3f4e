// Package engine loads any module in wazero and calls it. Package qip builds on it.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

// Module is compiled code, from which any number of instances can be made.
type Module struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	memory   wazero.CompiledModule // defines the memory that compiled imports, if any
}

// Compile compiles a module. A nil config means wazero's default.
func Compile(ctx context.Context, wasm []byte, config wazero.RuntimeConfig) (*Module, error) {
	if config == nil {
		config = wazero.NewRuntimeConfig()
	}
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

// Close frees the code and every instance.
func (m *Module) Close(ctx context.Context) error { return m.runtime.Close(ctx) }

// Instance is a module with its own memory. It is not safe for concurrent use.
type Instance struct {
	api.Module
	host   Host
	memory api.Module // see Module.memory

	functions map[string]api.Function // wazero gives each lookup a new stack
	calling   map[string]bool
	failure   error // of a call that an import made
	made      time.Time
	expiry    *time.Timer // while it rests in a Pool
}

// Instantiate makes an instance of a module that imports no function. It calls no export.
func (m *Module) Instantiate(ctx context.Context) (*Instance, error) {
	return m.InstantiateWith(ctx, Host{})
}

// InstantiateWith makes an instance whose imports a host serves. It calls no export.
func (m *Module) InstantiateWith(ctx context.Context, host Host) (_ *Instance, err error) {
	instance := &Instance{host: host, made: time.Now(), functions: map[string]api.Function{}, calling: map[string]bool{}}
	defer RecoverLazyMemory(&err)
	if host.System == nil {
		host.System = wazero.NewModuleConfig()
	}
	ctx = instance.serving(WithLazyMemory(ctx))
	if m.memory != nil {
		if ctx, err = instance.defineMemory(ctx, m); err != nil {
			return nil, err
		}
	}
	observed, made := instance.observed(ctx)
	if instance.Module, err = m.runtime.InstantiateModule(observed, m.compiled, host.System.WithName("").WithStartFunctions()); err != nil {
		if instance.memory != nil {
			instance.memory.Close(ctx)
		}
		return nil, fmt.Errorf("cannot instantiate the module: %w", err)
	}
	made()
	if instance.ExportedFunction(startFunction) != nil {
		if _, err := instance.Call(ctx, startFunction); err != nil {
			instance.Close(ctx)
			return nil, fmt.Errorf("a constructor failed: %w", err)
		}
	}
	return instance, nil
}

// RecoverLazyMemory is deferred by what instantiates under WithLazyMemory. wazero has no way but a panic to hear that memory could not be had.
func RecoverLazyMemory(err *error) {
	if r := recover(); r != nil {
		if *err, _ = r.(error); !errors.As(*err, new(syscall.Errno)) {
			panic(r)
		}
	}
}

// Close frees the instance's memory.
func (i *Instance) Close(ctx context.Context) error {
	if len(i.calling) > 0 {
		// An import asks, and the call that runs in this memory will close it.
		i.failure = cmp.Or(i.failure, ErrClosed)
		return nil
	}
	if i.memory != nil {
		defer i.memory.Close(ctx)
	}
	return i.Module.Close(ctx)
}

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
// end of the context during the call, and the error is then the context's.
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

	nested, stillGood := len(i.calling) > 0, i.stopWith(ctx)
	i.calling[name] = true
	results, err := function.Call(i.serving(ctx), arguments...)
	if !stillGood() {
		err = fmt.Errorf("%s was stopped: %w", name, ctx.Err())
	} else if err != nil {
		err = &Trap{Export: name, Cause: err}
	}
	if nested {
		// The outer call still runs in this memory, so it is the one to close it.
		i.failure = cmp.Or(i.failure, err)
		return results, err
	}
	clear(i.calling)
	if err = cmp.Or(err, i.failure); err != nil {
		i.Close(ctx)
		return nil, err
	}
	return results, nil
}
