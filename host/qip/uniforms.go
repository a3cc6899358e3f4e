package qip

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"rules_wasm_c/host/engine"
)

// Uniforms are the settings for one render, written as for engine.ParseValue.
type Uniforms map[string]string

// Setting is one uniform. It is an alias, so that it serves as the Option of any generated package.
type Setting = struct{ Key, Value string }

// The least and the greatest value of each type.
var extremes = map[api.ValueType][2]uint64{
	api.ValueTypeI32: {0, math.MaxUint32},
	api.ValueTypeI64: {1 << 63, math.MaxInt64},
	api.ValueTypeF32: {api.EncodeF32(-math.MaxFloat32), api.EncodeF32(math.MaxFloat32)},
	api.ValueTypeF64: {api.EncodeF64(-math.MaxFloat64), api.EncodeF64(math.MaxFloat64)},
}

// CheckRange refuses a uniform's value unless it is from lowest to highest.
func CheckRange(key string, kind api.ValueType, value, lowest, highest uint64) error {
	atMost := func(a, b uint64) bool {
		switch kind {
		case api.ValueTypeI32:
			return uint32(a) <= uint32(b)
		case api.ValueTypeF32:
			return api.DecodeF32(a) <= api.DecodeF32(b)
		case api.ValueTypeF64:
			return api.DecodeF64(a) <= api.DecodeF64(b)
		}
		return int64(a) <= int64(b)
	}
	if atMost(lowest, value) && atMost(value, highest) {
		return nil
	}
	return fmt.Errorf("%s is %s. Give a number from %s to %s", key, engine.FormatValue(value, kind), engine.FormatValue(lowest, kind), engine.FormatValue(highest, kind))
}

// setUniforms leaves none set for the next render if it fails: once it has begun to set them, by closing the instance.
func (i *Instance) setUniforms(ctx context.Context, uniforms Uniforms) error {
	keys := slices.Sorted(maps.Keys(uniforms))
	values, kinds := make([]uint64, len(keys)), make([]api.ValueType, len(keys))
	for n, key := range keys {
		setter, err := i.Function(setterPrefix + key)
		if err != nil || len(setter.Definition().ParamTypes()) != 1 {
			return fmt.Errorf("the component has no uniform %q", key)
		}
		kinds[n] = setter.Definition().ParamTypes()[0]
		if values[n], err = engine.ParseValue(uniforms[key], kinds[n]); err != nil {
			return fmt.Errorf("uniform %s: %w", key, err)
		}
	}
	for n, key := range keys {
		if err := i.setUniform(ctx, key, kinds[n], values[n]); err != nil {
			i.Close(ctx)
			return err
		}
	}
	return nil
}

// setUniform needs no declaration. A setter returns the value in effect, so the extremes of its type show its range.
func (i *Instance) setUniform(ctx context.Context, key string, kind api.ValueType, value uint64) (err error) {
	set := func(value uint64) uint64 {
		var results []uint64
		if err == nil {
			results, err = i.Call(ctx, setterPrefix+key, value)
		}
		if len(results) != 1 {
			return value
		}
		return results[0]
	}
	if set(value) == value || i.AllowClamping {
		return err
	}
	// Within its range, a setter may still round.
	lowest, highest := set(extremes[kind][0]), set(extremes[kind][1])
	if set(value); err != nil {
		return err
	}
	return CheckRange(key, kind, value, lowest, highest)
}
