package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"rules_wasm_c/host/qip"
)

// Uniforms holds each -u under the number of operands that came before it.
type Uniforms map[int]qip.Uniforms

// UniformsOption adds -u.
func UniformsOption(flags *pflag.FlagSet, usage string) Uniforms {
	uniforms := Uniforms{}
	flags.FuncP("uniform", "u", usage, func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("write KEY=VALUE, such as quality=80")
		}
		if uniforms[flags.NArg()] == nil {
			uniforms[flags.NArg()] = qip.Uniforms{}
		}
		uniforms[flags.NArg()][key] = value
		return nil
	})
	return uniforms
}

// Between merges those that follow from first to last operands. The later value of a key counts.
func (u Uniforms) Between(first, last int) qip.Uniforms {
	merged := qip.Uniforms{}
	for position := first; position <= last; position++ {
		maps.Copy(merged, u[position])
	}
	return merged
}

// Bytes is an option such as 512MiB.
type Bytes int64

var units = []string{"B", "KiB", "MiB", "GiB"}

// Set implements pflag.Value.
func (b *Bytes) Set(text string) error {
	for power := len(units) - 1; power >= 0; power-- {
		number, err := strconv.ParseInt(strings.TrimSuffix(text, units[power]), 10, 64)
		if err == nil && number > 0 && number <= math.MaxInt64>>(10*power) && strings.HasSuffix(text, units[power]) {
			*b = Bytes(number << (10 * power))
			return nil
		}
	}
	return errors.New("write a whole number above 0 with B, KiB, MiB or GiB, such as 512MiB")
}

// Type implements pflag.Value.
func (*Bytes) Type() string { return "SIZE" }

func (b Bytes) String() string {
	if b == 0 {
		return "0"
	}
	power := 0
	for ; power < len(units)-1 && b%1024 == 0; power++ {
		b /= 1024
	}
	return fmt.Sprint(int64(b), units[power])
}

// Within runs work under the limit of --timeout, if that is not 0.
func Within(ctx context.Context, limit time.Duration, work func(context.Context) error) error {
	if limit == 0 {
		return work(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	// A command may be asleep or waiting for input, where the context cannot reach it.
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("the module did not finish in time: --timeout is %v", limit)
	}
	return err
}
