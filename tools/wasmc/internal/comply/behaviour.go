package comply

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/module"
)

var checks = []struct {
	claim string
	run   func(trial, context.Context) error
}{
	{"gives an output or a well-formed rejection", trial.results},
	{"gives the same result again", trial.repeats},
	{"has setters that return the value in effect", trial.setters},
	{"restores its uniforms after a render", trial.restores},
	{"traps on a length above its capacity", trial.trapsPastCapacity},
}

type subject struct {
	*module.File
	compiled *engine.Module
	inputs   [][]byte // the empty one, and then any sample
}

func (o *options) load(ctx context.Context, file *module.File) (*subject, error) {
	compiled, err := file.Load(ctx)
	if err != nil {
		return nil, err
	}
	s := &subject{file, compiled, [][]byte{nil}}
	return s, s.try(ctx, func(t trial, _ context.Context) error {
		if o.sample == "" {
			return nil
		}
		sample, err := cli.Read(o.sample, t.InputCapacity)
		s.inputs = append(s.inputs, sample)
		return err
	})
}

// trial is an instance for one check.
type trial struct {
	*qip.Instance
	*subject
}

func (s *subject) try(ctx context.Context, check func(trial, context.Context) error) error {
	instance, err := qip.Instantiate(ctx, s.compiled, s.Modes)
	if err != nil {
		return err
	}
	defer instance.Close(ctx)
	instance.AllowClamping = true
	return check(trial{instance, s}, ctx)
}

type outcome struct {
	output    string
	rejection qip.Rejection
	rejected  bool
}

// render goes through a pipeline, which holds the component to its promise of UTF-8.
func (t trial) render(ctx context.Context, input []byte, uniforms qip.Uniforms) (outcome, error) {
	pipeline, err := qip.NewPipeline(ctx, qip.Stage{Name: fmt.Sprintf("on %d bytes", len(input)), Instance: t.Instance, Uniforms: uniforms})
	if err != nil {
		return outcome{}, err
	}
	output, err := pipeline.Render(ctx, input)
	if rejection := new(qip.Rejection); errors.As(err, &rejection) {
		return outcome{rejection: *rejection, rejected: true}, nil
	}
	return outcome{output: string(output)}, err
}

func (t trial) results(ctx context.Context) error {
	for i, input := range t.inputs {
		got, err := t.render(ctx, input, nil)
		if err != nil {
			return err
		}
		if got.rejected && i > 0 {
			return fmt.Errorf("the sample was %w", &got.rejection)
		}
		if err := t.resultBits(ctx, input); err != nil {
			return err
		}
	}
	return nil
}

// resultBits checks what a host can afford to overlook.
func (t trial) resultBits(ctx context.Context, input []byte) error {
	region, err := t.Input(len(input))
	if err != nil {
		return err
	}
	copy(region, input)
	results, err := t.Call(ctx, "render", uint64(len(input)))
	if err != nil {
		return err
	}
	high, low := results[0]>>32, results[0]&math.MaxUint32
	if high >= 1<<31 {
		if modes, _ := t.Get(ctx, "failure_modes_per_input_offset"); high != 1<<31 || (modes == 0 && low != 0) {
			return fmt.Errorf("the rejection %#x has bits set that must be 0", results[0])
		}
		return nil
	}
	address, _ := t.Get(ctx, "input_ptr") // A generator has none, and an empty region.
	start := uint64(address)
	switch {
	case low == 0, high+low <= start, high >= start+uint64(t.InputCapacity):
		return nil
	case high < start || high+low > start+uint64(len(input)):
		return errors.New("the output overlaps the input region, but is no slice of the input")
	case !bytes.Equal(region, input):
		return errors.New("the output is a slice of the input, which the component changed")
	}
	return nil
}

func (t trial) repeats(ctx context.Context) error {
	return t.unchangedBy(ctx, nil, "a second render on one instance gave another result")
}

func (t trial) restores(ctx context.Context) error {
	if len(t.Setters()) == 0 {
		return nil
	}
	// Whatever a default is, one of these differs from it.
	for _, value := range []string{"0", "1"} {
		uniforms := qip.Uniforms{}
		for _, setter := range t.Setters() {
			uniforms[setter.Key] = value
		}
		if err := t.unchangedBy(ctx, uniforms, "uniforms set to "+value+" for one render changed the next"); err != nil {
			return err
		}
	}
	return nil
}

// unchangedBy renders the last input before and after a render of each with these uniforms.
func (t trial) unchangedBy(ctx context.Context, uniforms qip.Uniforms, fault string) error {
	last := t.inputs[len(t.inputs)-1]
	before, err := t.render(ctx, last, nil)
	if err != nil {
		return err
	}
	for _, input := range t.inputs {
		if _, err := t.render(ctx, input, uniforms); err != nil {
			return err
		}
		if after, err := t.render(ctx, last, nil); err != nil {
			return err
		} else if after != before {
			return errors.New(fault)
		}
	}
	return nil
}

func (t trial) setters(ctx context.Context) error {
	for _, setter := range t.Setters() {
		for _, text := range []string{"0", "1", "2147483647"} {
			value, _ := engine.ParseValue(text, setter.Type)
			var returned [2]string
			for i := range returned {
				results, err := t.Call(ctx, setter.Export, value)
				if err != nil {
					return err
				}
				value, returned[i] = results[0], engine.FormatValue(results[0], setter.Type)
			}
			if returned[0] != returned[1] {
				return fmt.Errorf("%s returns %s for %s, but then %s for that", setter.Export, returned[0], text, returned[1])
			}
		}
	}
	return nil
}

func (t trial) trapsPastCapacity(ctx context.Context) error {
	if port, err := t.InputPort(ctx); port == nil || t.InputCapacity == math.MaxUint32 {
		return err
	}
	length := uint64(t.InputCapacity) + 1
	_, err := t.Call(ctx, "render", length)
	if err == nil {
		return fmt.Errorf("render(%d) returned, though the capacity is %d", length, t.InputCapacity)
	}
	return ctx.Err()
}
