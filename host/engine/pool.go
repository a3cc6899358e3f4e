package engine

import (
	"context"
	"sync"

	"rules_wasm_c/host/core"
)

// Pool is a core.Pool that lends wazero's instances. Set its fields before the first use.
type Pool struct {
	*Lazy
	Limit  int
	Budget *Budget
	Host   Host

	prepare sync.Once
	pool    *core.Pool
}

// NewPool does no work.
func NewPool(wasm []byte) *Pool { return &Pool{Lazy: NewLazy(wasm)} }

// Use is as core.Pool's.
func (p *Pool) Use(ctx context.Context, use func(*Instance) error) error {
	return p.UseShare(ctx, 1, use)
}

// UseShare is as core.Pool's.
func (p *Pool) UseShare(ctx context.Context, share float64, use func(*Instance) error) error {
	p.prepare.Do(func() { p.pool = &core.Pool{Source: p.With(p.Host), Limit: p.Limit, Budget: p.Budget} })
	return p.pool.UseShare(ctx, share, func(instance *core.Instance) error { return use(instance.Machine().(machine).owner) })
}
