package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"rules_wasm_c/host/core"
	"rules_wasm_c/internal/wasmbin"
)

// Host serves one instance's imports. An imported memory is made for it, of the size that it asks for.
type Host struct {
	// Call is every imported function that is not WASI's. The stack holds the arguments, and takes the results.
	// An error is a trap, unless it is the caller's own *Thrown.
	Call func(ctx context.Context, caller *Instance, function api.FunctionDefinition, stack []uint64) error
	// Imports may take the place of Call. It has one for each of those functions, in the module's order.
	Imports []core.Import
	// System is what WASI shows: arguments, variables and streams, which by default are empty.
	// Entropy, clocks and sleep are the true ones, unless it sets others.
	System wazero.ModuleConfig
	// Folders are all the files that WASI shows, in place of any in System; see wasi.Open.
	Folders []string
	// Repeatable leaves the entropy, clocks and sleep to wazero, which makes up the same ones in every run. It is for tests.
	Repeatable bool
}

type hostKey struct{}

// serve calls the import with that number among those that are not WASI's.
func (i *Instance) serve(number int, function api.FunctionDefinition, stack []uint64) {
	switch {
	case number < len(i.host.Imports):
		i.Serve(i.host.Imports[number], stack)
	case i.host.Call != nil:
		i.Serve(func(ctx context.Context, _ *core.Instance, stack []uint64) error {
			return i.host.Call(ctx, i, function, stack)
		}, stack)
	default:
		module, name, _ := function.Import()
		panic(fmt.Errorf("the module called its import %s.%s, which the host does not serve", module, name))
	}
}

// provideFunctions defines each imported function once, for all instances.
func (m *Module) provideFunctions(ctx context.Context) error {
	builders := map[string]wazero.HostModuleBuilder{}
	count := 0
	for _, function := range m.compiled.ImportedFunctions() {
		module, name, _ := function.Import()
		if builders[module] == nil {
			builders[module] = m.runtime.NewHostModuleBuilder(module)
		}
		if module == wasi_snapshot_preview1.ModuleName {
			m.usesWASI = true
			continue
		}
		number := count
		count++
		builders[module].NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(func(ctx context.Context, caller api.Module, stack []uint64) {
			instance, ok := ctx.Value(hostKey{}).(*Instance)
			if !ok {
				panic(fmt.Errorf("the module called its import %s.%s, which only Instance.Call serves", module, name))
			}
			if instance.Module == nil { // A constructor may call before InstantiateWith has the module.
				instance.adopt(caller)
			}
			instance.serve(number, function, stack)
		}), function.ParamTypes(), function.ResultTypes()).Export(name)
	}
	for module, builder := range builders {
		if module == wasi_snapshot_preview1.ModuleName {
			wasi_snapshot_preview1.NewFunctionExporter().ExportFunctions(builder)
		}
		if _, err := builder.Instantiate(ctx); err != nil {
			return err
		}
	}
	return nil
}

// wazero's host modules hold only functions, so an imported memory moves to a module of this name.
const memoryModule = "rules_wasm_c.memory"

func (m *Module) provideMemory(ctx context.Context, wasm []byte) error {
	module, err := wasmbin.Parse(wasm)
	if err != nil {
		return err
	}
	entry := module.Imports[slices.IndexFunc(module.Imports, func(i wasmbin.Import) bool { return i.Kind == wasmbin.KindMemory })]
	module.RenameImport(entry, memoryModule)
	if m.compiled, err = m.runtime.CompileModule(ctx, module.Bytes()); err != nil {
		return err
	}
	m.memory, err = m.runtime.CompileModule(ctx, wasmbin.MemoryModule(entry.Field, module.Memories[0]))
	return err
}

// defineMemory returns a context in which the instance's import finds a new memory.
func (i *Instance) defineMemory(ctx context.Context, m *Module) (_ context.Context, err error) {
	i.memory, err = m.runtime.InstantiateModule(ctx, m.memory, wazero.NewModuleConfig().WithName(""))
	return experimental.WithImportResolver(ctx, func(name string) api.Module {
		if name == memoryModule {
			return i.memory
		}
		return nil
	}), err
}

// Run runs a WASI command in a new instance, and returns its exit code.
func (m *Module) Run(ctx context.Context, host Host) (int, error) {
	instance, err := m.InstantiateWith(ctx, host)
	if err != nil {
		return 0, err
	}
	return run(ctx, instance.Instance)
}

// Run is Module.Run for either engine.
func Run(ctx context.Context, command core.Source) (int, error) {
	instance, err := command.New(ctx)
	if err != nil {
		return 0, err
	}
	return run(ctx, instance)
}

func run(ctx context.Context, instance *core.Instance) (int, error) {
	defer instance.Close(ctx)
	_, err := instance.Call(ctx, "_start")
	if exit := new(sys.ExitError); errors.As(err, &exit) && ctx.Err() == nil {
		return int(exit.ExitCode()), nil
	}
	return 0, err
}
