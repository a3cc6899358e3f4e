package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"rules_wasm_c/host/core"
	"rules_wasm_c/internal/wasmbin"
)

// Load compiles a module so that a call ends with its context, and does not hold up
// the garbage collector or other goroutines. Compile gives neither.
//
// wazero's own checks for this leave the compiled code at every turn of every loop, and
// make a codec several times slower. Load compiles a copy that does so far more rarely,
// and makes up for that with fewer checks of addresses.
func Load(ctx context.Context, wasm []byte) (*Module, error) {
	ctx = experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0))
	if load := loadCached.Load(); load != nil {
		// The folder may be full, read-only or in use. If the fault is the module's, it shows again below.
		if module, err := (*load)(ctx, wasm); err == nil {
			return module, nil
		}
	}
	rewritten, err := rewrite(wasm)
	if err != nil {
		return nil, err
	}
	return compile(ctx, rewritten, wazero.NewRuntimeConfig())
}

func rewrite(wasm []byte) ([]byte, error) {
	module, err := wasmbin.Parse(wasm)
	if err == nil {
		err = cmp.Or(module.WatchStack(), module.AvoidWazeroFaults(), module.MakeStoppable())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load the module: %w", err)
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

// With is the module with a host for its imports.
func (l *Lazy) With(host Host) core.Source { return hosted{l, host} }

type hosted struct {
	*Lazy
	host Host
}

func (h hosted) Prepare(ctx context.Context) (int64, error) {
	module, err := h.Module(ctx)
	if err != nil {
		return 0, err
	}
	return module.largestMemory, nil
}

func (h hosted) New(ctx context.Context) (*core.Instance, error) {
	instance, err := h.Instantiate(ctx, h.host)
	if err != nil {
		return nil, err
	}
	return instance.Instance, nil
}
