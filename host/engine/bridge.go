package engine

import (
	"context"
	"fmt"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"rules_wasm_c/host/core"
	"rules_wasm_c/internal/wasmbin"
)

// bridge lends wazero's WASI to another engine. Its functions need a caller that is wazero's,
// so each instance gets a stand-in: a module with no code, whose memory is the instance's.
type bridge struct {
	runtime   wazero.Runtime
	standIn   wazero.CompiledModule
	functions map[string]api.FunctionDefinition
}

var theBridge = sync.OnceValues(func() (*bridge, error) {
	ctx := context.Background()
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter())
	functions, err := wasi_snapshot_preview1.NewBuilder(runtime).Compile(ctx)
	if err != nil {
		return nil, err
	}
	standIn, err := runtime.CompileModule(ctx, wasmbin.MemoryModule("memory", wasmbin.Memory{}))
	return &bridge{runtime, standIn, functions.ExportedFunctions()}, err
})

// OpenWASI serves the WASI functions of those names to an instance of another engine, until it calls release.
func (h Host) OpenWASI(instance *core.Instance, names []string) (imports []core.Import, release func(), err error) {
	b, err := theBridge()
	if err != nil {
		return nil, nil, err
	}
	var standIn api.Module
	for _, name := range names {
		if b.functions[name] == nil {
			return nil, nil, fmt.Errorf("WASI has no function %s", name)
		}
		function := b.functions[name].GoFunction().(api.GoModuleFunction)
		imports = append(imports, func(ctx context.Context, _ *core.Instance, stack []uint64) error {
			// The instance's memory moves only as it grows, and wazero then asks for it again.
			pages, _ := standIn.Memory().Grow(0)
			standIn.Memory().Grow(uint32(len(instance.Bytes())/core.PageSize) - pages)
			function.Call(ctx, standIn, stack)
			return nil
		})
	}

	system, folders, err := h.system(instance)
	if err != nil {
		return nil, nil, err
	}
	release = func() {
		if standIn != nil {
			standIn.Close(context.Background())
		}
		if folders != nil {
			folders.Close()
		}
	}
	ctx := experimental.WithMemoryAllocator(context.Background(), borrowedMemory{instance})
	if standIn, err = b.runtime.InstantiateModule(ctx, b.standIn, system.WithName("").WithStartFunctions()); err != nil {
		release()
		return nil, nil, fmt.Errorf("cannot instantiate the module: %w", err)
	}
	return imports, release, nil
}

type borrowedMemory struct{ owner *core.Instance }

func (m borrowedMemory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m borrowedMemory) Reallocate(size uint64) []byte { return m.owner.Bytes()[:size:size] }

func (borrowedMemory) Free() {}
