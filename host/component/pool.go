package component

import (
	"context"
	"sync/atomic"

	"rules_wasm_c/host/core"
)

// Lender lends instances of one component, as a Pool does.
type Lender interface {
	UseShare(ctx context.Context, share float64, use func(*Instance) error) error
}

// Pool runs a component for any number of goroutines; see core.Pool.
type Pool struct {
	*core.Pool
	modes   []Mode
	getters atomic.Pointer[Instance] // the same for every instance, so they are read once
}

// NewPool does no work. Modes name the component's rejections, by number.
func NewPool(source core.Source, modes []Mode) *Pool {
	return &Pool{Pool: &core.Pool{Source: source}, modes: modes}
}

// Use lends an instance for the length of a call.
func (p *Pool) Use(ctx context.Context, use func(*Instance) error) error {
	return p.UseShare(ctx, 1, use)
}

// UseShare is Use for a job that touches only a share of the component's memory; see core.Pool.UseShare.
func (p *Pool) UseShare(ctx context.Context, share float64, use func(*Instance) error) error {
	return p.Pool.UseShare(ctx, share, func(instance *core.Instance) error {
		if p.getters.Load() == nil {
			first, err := attach(ctx, instance, p.modes)
			if err != nil {
				return err
			}
			first.Instance = nil
			p.getters.Store(first)
		}
		component := *p.getters.Load()
		component.Instance = instance
		return use(&component)
	})
}

// Render is Instance.Render on a free instance.
func (p *Pool) Render(ctx context.Context, input []byte, uniforms Uniforms) (output []byte, err error) {
	err = p.Use(ctx, func(instance *Instance) (err error) {
		output, err = instance.Render(ctx, input, uniforms)
		return err
	})
	return output, err
}
