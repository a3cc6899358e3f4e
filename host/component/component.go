// Package component calls QIP Content components under either engine. It needs only the standard library.
package component

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"rules_wasm_c/host/core"
	"rules_wasm_c/internal/policy"
)

// Mode is a reason for a rejection, with a Name and a Meaning. The ABI has only its number.
type Mode = policy.Mode

// Rejection is an expected failure. The instance can be used again.
type Rejection struct {
	Mode          // empty if the instance was given no modes
	Number uint32 // of the mode
	Offset uint32 // in the input
}

func (r *Rejection) Error() string {
	if r.Name == "" {
		return fmt.Sprintf("rejected with mode %d at byte %d", r.Number, r.Offset)
	}
	return fmt.Sprintf("rejected as %s at byte %d: %s", r.Name, r.Offset, r.Meaning)
}

// Instance is one instance of a component. It is not safe for concurrent use.
type Instance struct {
	*core.Instance
	InputCapacity, OutputCapacity uint32
	// AllowClamping leaves a uniform that is out of range to the component, for tests of its setters. Otherwise it is an error.
	AllowClamping bool

	// Past this many bytes, the input region may hold an earlier input.
	cleared  int
	rendered bool

	inputAddress uint32
	modeCount    *uint32 // nil if the component cannot reject
	modes        []Mode
}

// New takes over a fresh instance, and reads its getters. Modes name its rejections, by number.
func New(ctx context.Context, instance *core.Instance, modes []Mode) (*Instance, error) {
	i, err := attach(ctx, instance, modes)
	if err != nil {
		instance.Close(ctx)
		return nil, err
	}
	i.cleared = int(i.InputCapacity)
	return i, nil
}

func attach(ctx context.Context, instance *core.Instance, modes []Mode) (*Instance, error) {
	i := &Instance{Instance: instance, modes: modes}
	if err := i.readGetters(ctx); err != nil {
		return nil, fmt.Errorf("not a QIP component: %w", err)
	}
	return i, nil
}

func (i *Instance) readGetters(ctx context.Context) (err error) {
	if !i.has("render", []core.ValueType{core.I32}, core.I64) || !i.Machine().ExportsMemory() {
		return errors.New("it must export memory and render(i32) -> i64")
	}
	if i.OutputCapacity, err = i.capacity(ctx, "output"); err != nil {
		return err
	}
	if i.Export("failure_modes_per_input_offset") != nil {
		i.modeCount = new(uint32)
		if *i.modeCount, err = i.Get(ctx, "failure_modes_per_input_offset"); err != nil {
			return err
		}
	}
	if i.Export("input_ptr") == nil {
		return nil
	}
	if i.inputAddress, err = i.Get(ctx, "input_ptr"); err != nil {
		return err
	}
	i.InputCapacity, err = i.capacity(ctx, "input")
	return err
}

func (i *Instance) has(name string, params []core.ValueType, result core.ValueType) bool {
	function := i.Export(name)
	return function != nil && slices.Equal(function.Params, params) && slices.Equal(function.Results, []core.ValueType{result})
}

func (i *Instance) capacity(ctx context.Context, side string) (uint32, error) {
	if name := side + "_utf8_cap"; i.Export(name) != nil {
		return i.Get(ctx, name)
	}
	return i.Get(ctx, side+"_bytes_cap")
}

// Get calls a getter, such as arena_peak_bytes.
func (i *Instance) Get(ctx context.Context, name string) (uint32, error) {
	if !i.has(name, nil, core.I32) {
		return 0, fmt.Errorf("the module exports no %s() -> i32", name)
	}
	results, err := i.Call(ctx, name)
	if err != nil {
		return 0, err
	}
	return uint32(results[0]), nil
}

// Input is a view of the first size bytes of the input region, with nothing of an earlier input in it.
func (i *Instance) Input(size int) ([]byte, error) {
	if i.rendered {
		i.cleared, i.rendered = 0, false
	}
	return i.clearedInput(size)
}

func (i *Instance) clearedInput(size int) ([]byte, error) {
	region, err := i.LastInput(size)
	if len(region) > i.cleared {
		clear(region[i.cleared:])
		i.cleared = size
	}
	return region, err
}

// LastInput is a view of the input region as it is.
func (i *Instance) LastInput(size int) ([]byte, error) {
	if uint64(size) > uint64(i.InputCapacity) {
		return nil, fmt.Errorf("the input is %d bytes, but the component takes at most %d", size, i.InputCapacity)
	}
	// Only a growing component's memory can be too small.
	if err := i.GrowTo(uint64(i.inputAddress) + uint64(size)); err != nil {
		return nil, err
	}
	return i.View(i.inputAddress, size)
}

// Render runs the component once. The caller owns the result. The error is a
// *Rejection, an *core.Trap, the context's, or a misuse or a breach of the contract.
// A uniform out of range is a misuse, and closes the instance.
func (i *Instance) Render(ctx context.Context, input []byte, uniforms Uniforms) ([]byte, error) {
	output, err := i.RenderView(ctx, input, uniforms)
	return bytes.Clone(output), err
}

// RenderView is Render, and returns a view that is good until the instance is next used, or closed.
func (i *Instance) RenderView(ctx context.Context, input []byte, uniforms Uniforms) ([]byte, error) {
	return i.RenderFilled(ctx, len(input), uniforms, func(region []byte) error {
		copy(region, input)
		return nil
	})
}

// RenderFilled is Input and RenderInPlace, but saves clearing the input: fill must write every byte, or fail.
func (i *Instance) RenderFilled(ctx context.Context, size int, uniforms Uniforms, fill func([]byte) error) ([]byte, error) {
	region, err := i.LastInput(size)
	if err == nil {
		i.rendered = true
		err = fill(region)
	}
	if err != nil {
		return nil, err
	}
	i.cleared = size
	return i.RenderInPlace(ctx, size, uniforms)
}

// RenderInPlace renders what the caller has written to Input, and returns a view of
// the output. The view is good until the instance is next used, or closed.
func (i *Instance) RenderInPlace(ctx context.Context, inputSize int, uniforms Uniforms) ([]byte, error) {
	if _, err := i.clearedInput(inputSize); err != nil {
		return nil, err
	}
	i.rendered = true
	if err := i.setUniforms(ctx, uniforms); err != nil {
		return nil, err
	}
	results, err := i.Call(ctx, "render", uint64(inputSize))
	if err != nil {
		// Even if it never began, its uniforms are set.
		i.Close(ctx)
		return nil, err
	}
	high, low := uint32(results[0]>>32), uint32(results[0])
	if high>>31 != 0 {
		return nil, i.rejection(low, inputSize)
	}
	output, err := i.View(high, int(low))
	if err != nil || low > i.OutputCapacity {
		return nil, fmt.Errorf("the component's output (%d bytes at %d) is past its capacity or its memory", low, high)
	}
	return output, nil
}

func (i *Instance) rejection(detail uint32, inputSize int) error {
	if i.modeCount == nil {
		return errors.New("the component rejected its input, but does not export failure_modes_per_input_offset")
	}
	count := max(*i.modeCount, 1)
	rejection := &Rejection{Number: detail % count, Offset: detail / count}
	if uint64(rejection.Offset) > uint64(inputSize) {
		return fmt.Errorf("the component rejected its input at byte %d, past its end", rejection.Offset)
	}
	if uint64(rejection.Number) < uint64(len(i.modes)) {
		rejection.Mode = i.modes[rejection.Number]
		rejection.Meaning = rejection.At(rejection.Offset, uint32(inputSize))
	}
	return rejection
}
