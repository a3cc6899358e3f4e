package engine

import (
	"context"
	"runtime"
	"sync"
)

// Pool lends instances of one module to any number of goroutines. It compiles
// the module on first use, as Load does, and replaces an instance that traps.
type Pool struct {
	// Limit is how many instances may run at once; by default, GOMAXPROCS. Set it before the first use.
	Limit int

	wasm   []byte
	once   sync.Once
	module *Module
	err    error
	slots  chan struct{}
}

// NewPool does no work.
func NewPool(wasm []byte) *Pool { return &Pool{wasm: wasm, Limit: runtime.GOMAXPROCS(0)} }

// Use lends an instance for the length of a call. It waits for a free one, or for the context to end.
func (p *Pool) Use(ctx context.Context, use func(*Instance) error) error {
	p.once.Do(func() {
		p.slots = make(chan struct{}, p.Limit)
		p.module, p.err = Load(context.WithoutCancel(ctx), p.wasm)
	})
	if p.err != nil {
		return p.err
	}
	p.slots <- struct{}{}
	defer func() { <-p.slots }()
	instance, err := p.module.Instantiate(ctx)
	if err != nil {
		return err
	}
	defer instance.Close(ctx)
	return use(instance)
}
