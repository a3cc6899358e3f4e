package engine

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"rules_wasm_c/internal/wasmbin"
)

// Load compiles a module so that a call ends with its context, and does not hold up
// the garbage collector or other goroutines. Compile gives neither.
//
// wazero's own checks for this leave the compiled code at every turn of every loop, and
// make a codec several times slower. Load compiles a copy that does so far more rarely,
// and makes up for that with fewer checks of addresses.
func Load(ctx context.Context, wasm []byte) (*Module, error) {
	config := wazero.NewRuntimeConfig()
	rewrite := stoppable
	if cache := diskCache.Load(); cache != nil {
		config, rewrite = config.WithCompilationCache(cache.compiled), cache.stoppable
	}
	ctx = experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0))
	rewritten, err := rewrite(wasm)
	if err != nil {
		// Another toolchain's module may hold what we cannot rewrite.
		return Compile(ctx, wasm, config.WithCloseOnContextDone(true))
	}
	return Compile(ctx, rewritten, config)
}

// What stoppable adds to a module's exports.
const (
	stopGlobal = "rules_wasm_c.stop"
	// As a call of its own, the start function too ends with its context, and a trap in it frees its memory.
	startFunction = "rules_wasm_c.start"
)

// stoppableVersion goes up when stoppable changes, so that no older copy is read from disk.
const stoppableVersion = 1

func stoppable(wasm []byte) ([]byte, error) {
	module, err := wasmbin.Parse(wasm)
	if err != nil {
		return nil, err
	}
	module.ExportStart(startFunction)
	if err := cmp.Or(module.MergeBoundsChecks(), module.AddYields(stopGlobal)); err != nil {
		return nil, err
	}
	return module.Bytes(), nil
}

// Lazy is a module that is loaded on its first use.
type Lazy struct {
	wasm   []byte
	start  sync.Once
	loaded chan struct{}
	module *Module
	err    error
}

// NewLazy does no work.
func NewLazy(wasm []byte) *Lazy { return &Lazy{wasm: wasm, loaded: make(chan struct{})} }

// Module returns the result of Load. That goes on even if the context ends, for the next caller.
func (l *Lazy) Module(ctx context.Context) (*Module, error) {
	l.start.Do(func() {
		go func() {
			defer close(l.loaded)
			l.module, l.err = Load(context.Background(), l.wasm)
		}()
	})
	select {
	case <-l.loaded:
		return l.module, l.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Instantiate is Module.InstantiateWith.
func (l *Lazy) Instantiate(ctx context.Context, host Host) (*Instance, error) {
	module, err := l.Module(ctx)
	if err != nil {
		return nil, err
	}
	return module.InstantiateWith(ctx, host)
}

// stopWith makes the running call trap once the context ends. The result ends that
// watch, and reports whether the instance is still good.
func (i *Instance) stopWith(ctx context.Context) func() bool {
	stop, ok := i.ExportedGlobal(stopGlobal).(api.MutableGlobal)
	if !ok || ctx.Done() == nil {
		return func() bool { return true }
	}
	set := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() { stop.Set(1); close(set) })
	return func() bool {
		if cancel() {
			return true
		}
		<-set
		return false
	}
}
