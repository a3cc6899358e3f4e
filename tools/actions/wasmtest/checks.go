package wasmtest

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/internal/wasmbin"
)

// Checks are what the `checks` attribute of wasm_test names. Each works from the test's cases.
var Checks = map[string]func(context.Context, *Subject, []Sample) error{
	"allocation_failure": checkAllocationFailures,
	"cut":                eachSample(checkCut),
	"damage":             eachSample(checkDamage),
	"reuse":              checkReuse,
}

const (
	cutsPerSample    = 300
	damagesPerSample = 300
	rendersOnOne     = 500
)

// Sample is a case, with its input and what a fresh instance makes of it.
type Sample struct {
	Case
	Bytes []byte
	Want  Outcome
}

// Samples renders each case of a component.
func Samples(ctx context.Context, subject *Subject, cases []Case) (samples []Sample, err error) {
	for _, c := range cases {
		if c.Call != "" || c.Command != nil {
			continue
		}
		sample := Sample{Case: c}
		if sample.Bytes, err = c.ReadInput(); err != nil {
			return nil, err
		}
		if sample.Want, err = c.Render(ctx, subject); err != nil {
			return nil, fmt.Errorf("case %s: %w", c.Name, err)
		}
		samples = append(samples, sample)
	}
	if !slices.ContainsFunc(samples, func(s Sample) bool { return s.Want.Rejection == nil }) {
		return nil, errors.New("`checks` needs a case that renders an output")
	}
	return samples, nil
}

// eachSample runs a check on each case that succeeds.
func eachSample(check func(context.Context, *Subject, Sample) error) func(context.Context, *Subject, []Sample) error {
	return func(ctx context.Context, subject *Subject, samples []Sample) error {
		for _, sample := range samples {
			if sample.Want.Rejection != nil {
				continue
			}
			if err := check(ctx, subject, sample); err != nil {
				return fmt.Errorf("case %s: %w", sample.Name, err)
			}
		}
		return nil
	}
}

// stillWorks renders the sample as it is.
func (s Sample) stillWorks(ctx context.Context, component Component) error {
	got, err := component.Run(ctx, s.Bytes, s.Uniforms)
	if err == nil && !got.Equal(s.Want) {
		err = fmt.Errorf("a used instance gave %v, but a fresh one gave %v", got, s.Want)
	}
	return err
}

func (s Sample) sameOnAFreshInstance(ctx context.Context, subject *Subject) error {
	component, err := subject.NewComponent(ctx)
	if err != nil {
		return err
	}
	defer component.Close(ctx)
	fresh, err := component.Run(ctx, s.Bytes, s.Uniforms)
	if err == nil && !fresh.Equal(s.Want) {
		err = fmt.Errorf("a used instance gave %v, but a fresh one gave %v", s.Want, fresh)
	}
	return err
}

// allOrNothing accepts a rejection or the whole output, and so no partial result.
func (s Sample) allOrNothing(got Outcome, err error) error {
	if err == nil && got.Rejection == nil && !got.Equal(s.Want) {
		err = fmt.Errorf("got %v; want a rejection, or %v", got, s.Want)
	}
	return err
}

// onOneInstance runs trials, and then needs the instance to be as good as new.
func (s Sample) onOneInstance(ctx context.Context, subject *Subject, trials func(Component) error) error {
	component, err := subject.NewComponent(ctx)
	if err != nil {
		return err
	}
	defer component.Close(ctx)
	if err := trials(component); err != nil {
		return err
	}
	return s.stillWorks(ctx, component)
}

func checkCut(ctx context.Context, subject *Subject, s Sample) error {
	return s.onOneInstance(ctx, subject, func(component Component) error {
		size := len(s.Bytes)
		for length := range size {
			// Headers and trailers are cut at every byte, and the middle at steps.
			if length > cutsPerSample && length < size-32 && length%(size/cutsPerSample) != 0 {
				continue
			}
			if err := s.allOrNothing(component.Run(ctx, s.Bytes[:length], s.Uniforms)); err != nil {
				return fmt.Errorf("cut to %d of %d bytes: %w", length, size, err)
			}
		}
		return nil
	})
}

func checkDamage(ctx context.Context, subject *Subject, s Sample) error {
	return s.onOneInstance(ctx, subject, func(component Component) error {
		for seed := uint64(0); seed < damagesPerSample && len(s.Bytes) > 0; seed++ {
			random := rand.New(rand.NewPCG(seed, 0))
			damaged, changes := slices.Clone(s.Bytes), map[int]byte{}
			for range 1 + random.IntN(4) {
				// Half of all damage goes to the headers.
				at := random.IntN([]int{len(damaged), min(len(damaged), 200)}[seed%2])
				damaged[at] = []byte{0, 0xff, byte(random.Uint32()), damaged[at] ^ 1<<random.IntN(8)}[random.IntN(4)]
				changes[at] = damaged[at]
			}
			got, err := component.Run(ctx, damaged, s.Uniforms)
			// A file that is accepted with parts missing may get them from the render before.
			if err == nil && got.Rejection == nil {
				err = Sample{s.Case, damaged, got}.sameOnAFreshInstance(ctx, subject)
			}
			if err != nil {
				return fmt.Errorf("with the bytes %v: %w", changes, err)
			}
		}
		return nil
	})
}

func checkReuse(ctx context.Context, subject *Subject, samples []Sample) error {
	random := rand.New(rand.NewPCG(0, 0))
	return samples[0].onOneInstance(ctx, subject, func(component Component) error {
		for render := range rendersOnOne {
			s := samples[random.IntN(len(samples))]
			// A job that is likely to fail part of the way comes between the good ones.
			_, err := component.Run(ctx, s.Bytes[:len(s.Bytes)/2], s.Uniforms)
			if err == nil {
				err = s.stillWorks(ctx, component)
			}
			if err != nil {
				return fmt.Errorf("render %d, of case %s: %w", render, s.Name, err)
			}
		}
		return nil
	})
}

// countdown is put before the arena's one allocating function:
// `if (--*(int*)0 == 0) return NULL`. Address 0 is the far end of the stack.
const countdown = "\x41\x00\x41\x00\x28\x02\x00\x41\x01\x6b\x36\x02\x00" + "\x41\x00\x28\x02\x00\x45\x04\x40\x41\x00\x0f\x0b"

// withCountdown returns the subject with an arena that can be made to fail.
func (s *Subject) withCountdown(ctx context.Context) (*Subject, error) {
	module, err := wasmbin.Parse(s.Named)
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(module.Functions, func(f wasmbin.Function) bool { return f.Name == "arena_allocate" })
	if index < 0 {
		return nil, errors.New("the component does not allocate from libs:arena. Take allocation_failure out of `checks`")
	}
	module.Functions[index].Code = append([]byte(countdown), module.Functions[index].Code...)
	module.EncodeFunctions()
	failing := *s
	failing.Module, err = engine.Load(ctx, module.Bytes())
	return &failing, err
}

func checkAllocationFailures(ctx context.Context, subject *Subject, samples []Sample) error {
	failing, err := subject.withCountdown(ctx)
	if err != nil {
		return err
	}
	defer failing.Close(ctx)
	return eachSample(failEachAllocation)(ctx, failing, samples)
}

func failEachAllocation(ctx context.Context, failing *Subject, s Sample) error {
	return s.onOneInstance(ctx, failing, func(component Component) error {
		for n := uint32(1); ; n++ {
			binary.LittleEndian.PutUint32(component.Bytes(), n)
			if err := s.allOrNothing(component.Run(ctx, s.Bytes, s.Uniforms)); err != nil {
				return fmt.Errorf("when allocation %d fails: %w", n, err)
			}
			if left := binary.LittleEndian.Uint32(component.Bytes()); int32(left) > 0 {
				binary.LittleEndian.PutUint32(component.Bytes(), 0)
				return nil
			}
		}
	})
}

// withTimeLimit bounds one call, if there is a limit.
func withTimeLimit(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, limit)
}
