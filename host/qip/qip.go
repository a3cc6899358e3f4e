// Package qip calls QIP Content components in wazero.
package qip

import (
	"context"

	"rules_wasm_c/host/component"
	"rules_wasm_c/host/core"
	"rules_wasm_c/host/engine"
)

// These are the same under either engine, and package component describes them.
type (
	Instance  = component.Instance
	Lender    = component.Lender
	Mode      = component.Mode
	Pipeline  = component.Pipeline
	Pool      = component.Pool
	Port      = component.Port
	Rejection = component.Rejection
	Setter    = component.Setter
	Setting   = component.Setting
	Stage     = component.Stage
	Uniforms  = component.Uniforms
)

// Instantiate makes an instance and reads its getters. Modes name its rejections, by number.
func Instantiate(ctx context.Context, module *engine.Module, modes []Mode) (*Instance, error) {
	instance, err := module.Instantiate(ctx)
	if err != nil {
		return nil, err
	}
	return component.New(ctx, instance.Instance, modes)
}

// NewPool compiles nothing until its first use. Modes name the component's rejections, by number.
func NewPool(wasm []byte, modes []Mode) *Pool {
	return component.NewPool(engine.NewLazy(wasm).With(engine.Host{}), modes)
}

// NewPipeline is component.NewPipeline.
func NewPipeline(ctx context.Context, stages ...Stage) (*Pipeline, error) {
	return component.NewPipeline(ctx, stages...)
}

// CheckRange is component.CheckRange.
func CheckRange(key string, kind core.ValueType, value, lowest, highest uint64) error {
	return component.CheckRange(key, kind, value, lowest, highest)
}
